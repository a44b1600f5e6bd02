-- expect: rewrite
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE SCHEMA archive; CREATE TABLE archive.picked (k int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF to_regclass('pg_temp.picked') IS NULL THEN CREATE TEMP TABLE picked ("UserId" int); END IF;
  RETURN (SELECT count(*) FROM "Orders" WHERE "UserId" IN (SELECT "UserId" FROM picked));
END $$;
