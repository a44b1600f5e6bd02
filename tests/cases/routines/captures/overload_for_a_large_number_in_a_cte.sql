-- expect: refuse may choose another overload
CREATE FUNCTION "Tell"(int) RETURNS text RETURN 'int';
CREATE FUNCTION "Tell"(numeric) RETURNS text RETURN 'numeric';
CREATE FUNCTION tell(bigint) RETURNS text RETURN 'bigint';
CREATE FUNCTION probe(n bigint = 3000000000) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; r record; BEGIN EXECUTE format('WITH p (x) AS (VALUES (%s)) SELECT "Tell"(x) FROM p', n) INTO s; RETURN s; END $$;
