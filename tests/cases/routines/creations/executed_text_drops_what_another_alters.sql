-- expect: rewrite
CREATE TABLE "SaleList" ("SaleId" int);
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE work_list (n int);
  EXECUTE CASE WHEN flag THEN 'ALTER TABLE work_list ADD m int'
               ELSE 'DROP TABLE work_list; CREATE TEMP TABLE work_list (LIKE "SaleList")' END;
  RETURN 'done';
END $$;
