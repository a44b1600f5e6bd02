-- expect: refuse uses "stage"
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE SCHEMA staging;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$BEGIN
  CREATE TABLE staging.stage AS SELECT * FROM "Orders";
  CREATE TEMP TABLE wide AS SELECT (TABLE staging.stage), (TABLE notes);
  RETURN 'done';
END$$;
