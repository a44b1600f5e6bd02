-- expect: refuse OWNED BY
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE "Orders" ("NetTotal" int);
CREATE FUNCTION probe() RETURNS int LANGUAGE plpgsql AS $$
BEGIN CREATE SEQUENCE counter OWNED BY "Orders"."NetTotal"; RETURN 1; END $$;
