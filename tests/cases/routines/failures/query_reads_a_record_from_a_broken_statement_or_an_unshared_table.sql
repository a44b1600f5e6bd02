-- expect: refuse only known when it runs
CREATE TABLE "Orders" AS SELECT 1 AS k, 10 AS "NetTotal";
CREATE SCHEMA staging;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$DECLARE r record; BEGIN
  CREATE TABLE staging.stage AS SELECT 1 AS k;
  SELECT * INTO r FROM staging.stage;
  IF NOT FOUND THEN SELECT dropped INTO r; END IF;
  RETURN (SELECT "NetTotal" FROM "Orders" WHERE k = r.k);
END$$;
