-- expect: refuse may choose another overload
CREATE SCHEMA lib;
CREATE FUNCTION "Tell"(int) RETURNS text RETURN 'int';
CREATE FUNCTION "Tell"(numeric) RETURNS text RETURN 'numeric';
CREATE FUNCTION lib.tell(bigint) RETURNS text RETURN 'bigint';
CREATE FUNCTION probe(n bigint = 3000000000) RETURNS text LANGUAGE plpgsql SET search_path = public, lib AS $$
DECLARE s text; r record; BEGIN EXECUTE format('SELECT "Tell"(%s)', n) INTO s; RETURN s; END $$;
