-- expect: refuse fills a record whose field "user_id"
CREATE SCHEMA staging;
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  CREATE TABLE staging.stage AS SELECT * FROM "Orders";
  SELECT * INTO r FROM staging.stage, notes;
  RETURN r.user_id;
END $$;
