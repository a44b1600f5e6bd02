-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE orders ADD CONSTRAINT one_n UNIQUE (n) DEFERRABLE;
  SET CONSTRAINTS one_n DEFERRED;
  RETURN 1;
END$$;
