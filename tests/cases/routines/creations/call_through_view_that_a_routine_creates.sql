-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen() RETURNS int LANGUAGE plpgsql AS $$ BEGIN ALTER TABLE stage ADD user_id int DEFAULT 77; RETURN 1; END $$;
CREATE FUNCTION set_up() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP VIEW v AS SELECT widen();
END $$;
CREATE FUNCTION f() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  PERFORM * FROM v;
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_up(); RETURN f();
END $$;
