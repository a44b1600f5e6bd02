-- expect: rewrite
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE orders (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_constraint WHERE conname = 'positive') THEN
    ALTER TABLE orders ADD CONSTRAINT positive CHECK (n > 0);
  END IF;
  RETURN 1;
END$$;
