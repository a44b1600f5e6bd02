-- expect: rewrite
CREATE FUNCTION "Total"(int) RETURNS int LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION made() RETURNS record LANGUAGE plpgsql
  AS $$DECLARE r record; BEGIN SELECT "Total"(1) AS "Total" INTO r; RETURN r; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql
  AS $$DECLARE r record; BEGIN r := made(); RETURN to_jsonb(r); END$$;
CREATE FUNCTION unrelated() RETURNS int LANGUAGE sql AS 'SELECT "Total"(2)';
