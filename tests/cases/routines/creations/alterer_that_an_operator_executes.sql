-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen_a() RETURNS void LANGUAGE plpgsql AS $$BEGIN ALTER TABLE stage ADD "UserId" int; END$$;
CREATE FUNCTION run_step(int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE step text := 'a';
BEGIN EXECUTE format('SELECT widen_%s()', step); RETURN 1; END $$;
CREATE OPERATOR @@@ (rightarg = int, function = run_step);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  PERFORM @@@ 1;
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
