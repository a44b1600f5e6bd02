-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE n int;
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k, "NetTotal" FROM "Orders"; PREPARE p AS SELECT "NetTotal" FROM stage; ALTER TABLE stage DROP "NetTotal"; ALTER TABLE stage ADD "NetTotal" int DEFAULT 3; EXECUTE 'EXECUTE p' INTO n; DEALLOCATE p; RETURN n;
END $$;
