-- expect: rewrite
CREATE TABLE visits ("VisitId" int, "Score" int);
INSERT INTO visits VALUES (1, 5);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  IF false THEN CREATE TEMP TABLE t ("Score" int);
  ELSE CREATE TEMP TABLE t AS SELECT * FROM visits;
  END IF;
  RETURN (SELECT max("Score") FROM t);
END $probe$;
