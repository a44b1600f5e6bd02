-- expect: refuse fills a record
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE SCHEMA staging;
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql
  AS $$BEGIN CREATE TABLE staging.stage AS SELECT 2 AS "UserId"; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$DECLARE r record; BEGIN
  PERFORM fill();
  SELECT * INTO r FROM "Orders";
  IF FOUND THEN SELECT * INTO r FROM staging.stage; END IF;
  RETURN r."UserId";
END$$;
