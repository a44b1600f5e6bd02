-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int NOT NULL);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN ALTER TABLE orders ADD k serial; RETURN nextval('orders_k_seq'); END $$;
