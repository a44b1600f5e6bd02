-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k, 77 AS user_id;
  CREATE TABLE stage (k int);
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
