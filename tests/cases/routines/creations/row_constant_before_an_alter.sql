-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TYPE "Mood" AS ENUM ('VeryGood');
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (k int, m "Mood");
  EXECUTE $q$SELECT '(2000000000,VeryGood)'::stage, '{"(2000000000,VeryGood)"}'::stage[]; ALTER TABLE stage ALTER k TYPE "Mood"[] USING NULL$q$;
  RETURN (SELECT count("UserId") FROM "Orders");
END $$;
