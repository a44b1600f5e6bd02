-- expect: refuse fills a record
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE SCHEMA staging;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  CREATE TABLE staging.stage AS SELECT * FROM "Orders";
  SELECT * INTO r FROM staging.stage, notes;
  SELECT 99 INTO r.user_id;
  RETURN r::text;
END$$;
