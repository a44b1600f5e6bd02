-- expect: refuse uses "notes"
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE SCHEMA staging;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TABLE staging.notes AS SELECT * FROM "Orders";
  CREATE TEMP TABLE w AS SELECT * FROM staging.notes a, public.notes b;
  RETURN 1;
END$$;
