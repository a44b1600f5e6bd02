-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TYPE "Mood" AS ENUM ('VeryGood');
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (k int, m "Mood");
  ALTER TABLE stage ALTER k TYPE "Mood"[] USING ARRAY[('(2000000000,VeryGood)'::stage).m, (('{"(2000000000,VeryGood)"}'::stage[])[1]).m];
  RETURN (SELECT count("UserId") FROM "Orders");
END $$;
