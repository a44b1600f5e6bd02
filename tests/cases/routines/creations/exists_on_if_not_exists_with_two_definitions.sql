-- expect: rewrite
CREATE TABLE "SaleList" AS SELECT 11 AS "SaleId", 1 AS "ShopId";
CREATE FUNCTION other() RETURNS void LANGUAGE plpgsql AS $$BEGIN CREATE TEMP TABLE work_list (n int); DROP TABLE work_list; END$$;
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE IF NOT EXISTS work_list AS SELECT "SaleId" FROM "SaleList";
  RETURN (SELECT count(*) FROM "SaleList" s WHERE EXISTS (SELECT FROM work_list WHERE "SaleId" = s."SaleId"));
END $$;
