-- expect: refuse may choose another overload
CREATE FUNCTION "Tell"(float8) RETURNS text RETURN 'float';
CREATE FUNCTION tell(bigint) RETURNS text RETURN 'bigint';
CREATE FUNCTION told(n bigint) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; BEGIN EXECUTE format('SELECT "Tell"(%s)', n) INTO s; RETURN s; END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS 'SELECT told(3000000000)';
