-- expect: refuse uses "stage"
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE SCHEMA staging;
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$BEGIN CREATE TABLE staging.stage AS SELECT * FROM "Orders"; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE n notes;
BEGIN
  PERFORM fill();
  SELECT * INTO n FROM notes;
  CREATE TEMP TABLE w AS SELECT s.*, n.* FROM staging.stage s;
  RETURN 1;
END$$;
