-- expect: warn now lists them in FROM
CREATE TABLE "SaleList" AS SELECT 11 AS "SaleId", 1 AS "ShopId";
CREATE FUNCTION total() RETURNS text LANGUAGE plpgsql AS $$BEGIN
  EXECUTE format('ALTER TABLE %I ADD n int', 'work_list');
  RETURN (SELECT count(*) FROM work_list JOIN "SaleList" USING ("ShopId")); END$$;
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE TEMP TABLE %I ("ShopId" int)', 'work_list');
  RETURN total();
END $$;
