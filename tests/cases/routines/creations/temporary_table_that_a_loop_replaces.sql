-- expect: rewrite
CREATE TABLE visits ("VisitId" int, "Score" int);
INSERT INTO visits VALUES (1, 5);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  CREATE TEMP TABLE t ("Score" int);
  FOR i IN 1..2 LOOP
    PERFORM "Score" FROM t;
    DROP TABLE t;
    CREATE TEMP TABLE t AS SELECT * FROM visits;
  END LOOP;
  RETURN 'done';
END $probe$;
