-- expect: refuse fills a record
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE SCHEMA staging;
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$BEGIN CREATE TABLE staging.stage AS SELECT * FROM "Orders"; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  PERFORM fill();
  IF true THEN SELECT * INTO r FROM staging.stage;
  ELSE SELECT dropped INTO r FROM notes; END IF;
  RETURN r."UserId";
END$$;
