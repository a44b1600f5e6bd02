-- expect: refuse with a column that becomes "user_id"
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT * FROM "Orders";
  ALTER TABLE stage RENAME TO ready;
  ALTER TABLE ready DROP IF EXISTS user_id;
  RETURN 'done';
END $$;
