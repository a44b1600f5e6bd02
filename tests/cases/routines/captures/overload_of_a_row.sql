-- expect: rewrite
CREATE TYPE "Address" AS (zip text, city text);
CREATE TYPE person AS (given text, family text);
CREATE FUNCTION "Tell"("Address") RETURNS text RETURN 'address';
CREATE FUNCTION tell(person) RETURNS text RETURN 'person';
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql
  AS $$BEGIN RETURN "Tell"(ROW('a', 'b')) || "Tell"(('a', 'b')) || tell(ROW('a', 'b')); END$$;
