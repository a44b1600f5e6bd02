-- expect: refuse may choose another overload
CREATE FUNCTION "Tell"(int) RETURNS text RETURN 'int';
CREATE FUNCTION "Tell"(numeric) RETURNS text RETURN 'numeric';
CREATE FUNCTION tell(bigint) RETURNS text RETURN 'bigint';
CREATE FUNCTION probe(n bigint = 3000000000) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; r record; BEGIN EXECUTE format('SELECT %s AS x', n) INTO r; RETURN "Tell"(r.x); END $$;
