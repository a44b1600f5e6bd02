-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE n int;
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k, 6 AS "UserId"; PREPARE p AS SELECT (SELECT (SELECT "UserId" FROM stage) FROM "Orders"); ALTER TABLE stage DROP "UserId"; EXECUTE 'EXECUTE p' INTO n; DEALLOCATE p; RETURN n;
END $$;
