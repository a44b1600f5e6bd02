-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TYPE pa AS (k int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (k int); INSERT INTO stage VALUES (1); ALTER TABLE stage OF pa;
  ALTER TYPE pa ADD ATTRIBUTE user_id int CASCADE; RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
