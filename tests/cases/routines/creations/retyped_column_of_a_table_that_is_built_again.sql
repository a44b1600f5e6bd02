-- expect: refuse which becomes "sale_id"
CREATE TABLE "SaleList" AS SELECT 11 AS "SaleId";
CREATE TABLE work_list (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE work_list;
  CREATE TABLE work_list AS SELECT "SaleId" FROM "SaleList";
  ALTER TABLE work_list ALTER "SaleId" TYPE bigint USING "SaleId" + 1;
  RETURN 'done';
END $$;
