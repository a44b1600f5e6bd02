-- expect: rewrite
CREATE TYPE "SalePair" AS (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE 'CREATE TEMP TABLE work_list (n int); INSERT INTO work_list VALUES (1); DROP TABLE work_list; CREATE TEMP TABLE work_list OF "SalePair"; INSERT INTO work_list VALUES (2)';
  RETURN 'done';
END $$;
