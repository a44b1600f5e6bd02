-- expect: rewrite
CREATE TABLE "SaleList" ("SaleId" int);
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE work_list (LIKE "SaleList");
  EXECUTE 'ALTER TABLE work_list ADD m int DEFAULT 1; DROP TABLE work_list; CREATE TEMP TABLE work_list (n int)';
  RETURN 'done';
END $$;
