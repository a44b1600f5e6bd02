-- expect: rewrite
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE SCHEMA archive; CREATE TABLE archive.picked (k int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE IF NOT EXISTS picked ("UserId" int);
  INSERT INTO picked VALUES (1);
  RETURN (SELECT count(*) FROM "Orders" WHERE "UserId" IN (SELECT "UserId" FROM picked));
END $$;
