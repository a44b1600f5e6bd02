-- expect: rewrite
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE "Orders" (n int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$BEGIN
  CREATE INDEX IF NOT EXISTS by_n ON "Orders" (n);
  ALTER TABLE "Orders" DROP CONSTRAINT IF EXISTS one_n;
  ALTER TABLE "Orders" ADD CONSTRAINT one_n UNIQUE (n);
  RETURN 'done';
END$$;
