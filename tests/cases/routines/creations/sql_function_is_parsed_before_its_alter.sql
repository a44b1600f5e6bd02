-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
SET check_function_bodies = off;
CREATE FUNCTION f() RETURNS int LANGUAGE sql AS $$
  ALTER TABLE stage ADD "UserId" int;
  SELECT (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  RETURN f();
END $$;
