-- expect: refuse
CREATE TABLE "SaleList" AS SELECT 130 AS "SaleSum";
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  EXECUTE CASE WHEN flag THEN 'DROP TABLE IF EXISTS work_list; CREATE TEMP TABLE work_list AS SELECT "SaleSum" FROM "SaleList"'
               ELSE 'DROP TABLE IF EXISTS work_list; CREATE TEMP TABLE work_list (n int)' END;
  SELECT * INTO r FROM work_list;
  RETURN to_jsonb(r);
END $$;
