-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE t text := 'stage';
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  EXECUTE format('ALTER TABLE %I ADD z int', t);
  DO $d$ BEGIN ALTER TABLE stage ADD user_id int DEFAULT 77; END $d$;
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
