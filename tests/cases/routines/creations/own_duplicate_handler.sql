-- expect: rewrite
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE SCHEMA archive; CREATE TABLE archive.picked (k int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  BEGIN CREATE TEMP TABLE picked ("UserId" int); EXCEPTION WHEN duplicate_table THEN TRUNCATE picked; END;
  RETURN (SELECT count(*) FROM "Orders" WHERE "UserId" IN (SELECT "UserId" FROM picked));
END $$;
