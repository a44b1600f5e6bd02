-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
  IF to_regclass('stage') IS NOT NULL THEN ALTER TABLE stage ADD user_id int DEFAULT 77; END IF;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
CREATE EVENT TRIGGER w ON ddl_command_end WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION widen();
