-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen_a() RETURNS void LANGUAGE plpgsql AS $$BEGIN ALTER TABLE stage ADD "UserId" int; END$$;
CREATE FUNCTION run_step() RETURNS void LANGUAGE plpgsql AS $$
DECLARE step text := 'a';
BEGIN EXECUTE format('SELECT widen_%s()', step); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  PERFORM run_step();
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
