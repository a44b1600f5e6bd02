-- expect: refuse converts a record whose columns are only known when it runs
CREATE FUNCTION "Total"(int) RETURNS int LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql
  AS $$DECLARE r record; BEGIN SELECT "Total"(1) INTO r; RETURN to_jsonb((ARRAY[r])[1]); END$$;
