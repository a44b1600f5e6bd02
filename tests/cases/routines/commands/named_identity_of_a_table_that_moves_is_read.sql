-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE orders ADD k int GENERATED ALWAYS AS IDENTITY (SEQUENCE NAME k_numbers);
  RETURN nextval('k_numbers');
END$$;
