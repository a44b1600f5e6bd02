-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen_a() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE stage ADD user_id int DEFAULT 77;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE n int;
BEGIN
  EXECUTE 'CREATE TEMP TABLE stage AS SELECT 5 AS k; SELECT widen_a(); SELECT (SELECT (SELECT "UserId" FROM stage) FROM "Orders")' INTO n;
  RETURN n;
END $$;
