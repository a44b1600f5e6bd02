-- expect: rewrite
CREATE TABLE "SaleList" AS SELECT 11 AS "SaleId", 1 AS "ShopId";
CREATE DOMAIN "MoneyAmount" AS int;
CREATE FUNCTION other() RETURNS void LANGUAGE plpgsql AS $$BEGIN CREATE TEMP TABLE work_list (n "MoneyAmount", k int); END$$;
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE IF NOT EXISTS work_list (n numeric, k int);
  INSERT INTO work_list SELECT * FROM "SaleList";
  RETURN 1;
END $$;
