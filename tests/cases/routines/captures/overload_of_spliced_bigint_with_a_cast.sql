-- expect: rewrite
CREATE FUNCTION "Tell"(float8) RETURNS text RETURN 'float';
CREATE FUNCTION tell(bigint) RETURNS text RETURN 'bigint';
CREATE FUNCTION "Twice"(bigint) RETURNS bigint RETURN 2 * $1;
CREATE FUNCTION told(n bigint) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; BEGIN EXECUTE format('SELECT "Tell"(%1$s::float8) || "Twice"(%1$s)', n) INTO s; RETURN s; END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS 'SELECT told(3000000000)';
