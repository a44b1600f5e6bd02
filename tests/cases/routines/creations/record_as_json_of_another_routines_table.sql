-- expect: refuse
CREATE TABLE "SaleList" AS SELECT 130 AS "SaleSum";
CREATE FUNCTION show(flag boolean) RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  IF flag THEN CREATE TEMP TABLE work_list (n int); END IF;
  SELECT * INTO r FROM work_list;
  RETURN to_jsonb(r);
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE work_list AS SELECT * FROM "SaleList";
  RETURN show(false);
END $$;
