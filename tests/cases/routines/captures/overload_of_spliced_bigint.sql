-- expect: refuse may choose another overload
-- a small number and a large one choose different routines
CREATE FUNCTION "Tell"(float8) RETURNS text RETURN 'flo' || $1;
CREATE FUNCTION "Tell"(bigint) RETURNS text RETURN 'big' || $1;
CREATE FUNCTION tell(int) RETURNS text RETURN 'int';
CREATE FUNCTION f(n bigint) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; BEGIN EXECUTE format('SELECT "Tell"(%s)', n) INTO s; RETURN s; END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $$ SELECT f(1) || f(3000000000) $$;
