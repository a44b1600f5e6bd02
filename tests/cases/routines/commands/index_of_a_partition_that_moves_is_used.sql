-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int) PARTITION BY LIST (n);
CREATE TABLE part PARTITION OF orders DEFAULT;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE INDEX ON orders (n); REINDEX INDEX part_n_idx; RETURN 1;
END$$;
