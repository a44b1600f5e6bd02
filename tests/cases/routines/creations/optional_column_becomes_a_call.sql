-- expect: refuse
CREATE FUNCTION "RowScore"(anyelement) RETURNS int LANGUAGE sql AS 'SELECT -1';
CREATE FUNCTION probe(flag boolean = true) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE work_list AS SELECT 1 AS n, 5 AS row_score;
  IF flag THEN ALTER TABLE work_list DROP row_score; END IF;
  RETURN (SELECT w.row_score FROM work_list w);
EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE;
END $$;
