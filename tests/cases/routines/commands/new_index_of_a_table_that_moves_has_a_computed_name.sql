-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE INDEX by_n ON orders (n); EXECUTE 'DROP INDEX by_' || 'n'; RETURN 1;
END$$;
