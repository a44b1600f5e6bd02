-- expect: refuse which the rename gives to another object
CREATE TABLE kept_list AS SELECT 42 AS n;
CREATE FUNCTION "RowScore"(anyelement) RETURNS int LANGUAGE sql AS 'SELECT -1';
CREATE FUNCTION score() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT n + w.row_score FROM work_list w, kept_list);
EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE;
END $$;
CREATE FUNCTION probe(flag boolean = false) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE work_list AS SELECT 5 AS row_score;
  IF flag THEN ALTER TABLE work_list ADD n int; ELSE ALTER TABLE work_list RENAME row_score TO m; END IF;
  RETURN score();
END $$;
