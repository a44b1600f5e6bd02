-- expect: rewrite
CREATE TYPE "Address" AS (zip text, city text);
CREATE TYPE person AS (given text, family text);
CREATE FUNCTION "Tell"("Address") RETURNS text RETURN 'address';
CREATE FUNCTION tell(person) RETURNS text RETURN 'person';
-- A cast would cut the text, so this call gets the name of its parameter.
CREATE TYPE "Code" AS (zip varchar(3), city text);
CREATE FUNCTION "TELL"(code "Code") RETURNS text RETURN 'code';
CREATE FUNCTION too_long(t text) RETURNS text LANGUAGE plpgsql
  AS $$BEGIN RETURN "TELL"(ROW(t, 'b')); EXCEPTION WHEN string_data_right_truncation THEN RETURN 'too long'; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql
  AS $$BEGIN RETURN too_long('abcdef') || "Tell"(ROW('a', 'b')) || "Tell"(('a', 'b')) || tell(ROW('a', 'b')); END$$;
