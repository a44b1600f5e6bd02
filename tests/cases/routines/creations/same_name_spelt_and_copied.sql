-- expect: rewrite
CREATE TABLE "SaleList" AS SELECT 11 AS "SaleId", 1 AS "ShopId";
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE work_list (n int, "ShopId" int);
  IF flag THEN DROP TABLE work_list; CREATE TEMP TABLE work_list (LIKE "SaleList"); END IF;
  DROP TABLE work_list;
  RETURN 1;
END $$;
