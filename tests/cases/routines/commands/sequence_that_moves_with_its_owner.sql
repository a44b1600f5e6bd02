-- expect: rewrite
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE "Orders" ("NetTotal" serial);
CREATE FUNCTION probe() RETURNS int LANGUAGE plpgsql AS $$
BEGIN ALTER SEQUENCE "Orders_NetTotal_seq" OWNED BY "Orders"."NetTotal"; RETURN 1; END $$;
