-- expect: refuse may choose another overload
CREATE FUNCTION "Sign"(bigint) RETURNS float8 RETURN 7;
CREATE FUNCTION probe(n bigint = 3000000000) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; r record; BEGIN EXECUTE format('SELECT sign(%s)', n) INTO s; RETURN s; END $$;
