-- expect: refuse fills a record
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  CREATE TEMP TABLE stage AS SELECT * FROM "Orders";
  ALTER TABLE stage RENAME TO ready;
  SELECT 0 AS user_id INTO r;
  FOR r IN SELECT * FROM ready, notes LOOP END LOOP;
  RETURN r.user_id;
END$$;
