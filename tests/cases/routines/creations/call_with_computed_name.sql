-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen_a() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE stage ADD user_id int DEFAULT 77;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE step text := 'a';
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  EXECUTE format('SELECT widen_%s()', step);
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
