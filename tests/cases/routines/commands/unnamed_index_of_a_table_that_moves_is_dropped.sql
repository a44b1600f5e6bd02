-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int NOT NULL);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN CREATE INDEX ON orders (n); DROP INDEX orders_n_idx; RETURN 1; END $$;
