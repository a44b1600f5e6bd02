-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE INDEX IF NOT EXISTS by_n ON orders (n);
  DROP INDEX IF EXISTS by_n;
  RETURN (SELECT count(*) FROM pg_index WHERE indrelid = 'orders'::regclass);
END$$;
