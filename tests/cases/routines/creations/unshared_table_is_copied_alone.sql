-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE SCHEMA staging;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$BEGIN
  CREATE TABLE staging.stage AS SELECT * FROM "Orders";
  CREATE TEMP TABLE wide AS SELECT * FROM staging.stage WHERE EXISTS (SELECT FROM notes) AND 1 IN (1, 2);
  RETURN (SELECT count(*) FROM wide);
END$$;
