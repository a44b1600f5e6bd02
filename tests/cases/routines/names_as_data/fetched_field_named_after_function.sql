-- expect: refuse converts a record whose columns are only known when it runs
CREATE FUNCTION "Total"(int) RETURNS int LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
  AS $$DECLARE c refcursor; BEGIN OPEN c FOR SELECT "Total"(1); RETURN c; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql
  AS $$DECLARE r record; c refcursor := opened(); BEGIN FETCH c INTO r; RETURN to_jsonb(r); END$$;
