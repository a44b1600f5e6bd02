-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TABLE log (doc jsonb);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 1 AS k, "NetTotal" FROM "Orders";
  EXECUTE 'INSERT INTO log SELECT to_jsonb(s) FROM stage s; ALTER TABLE stage DROP "NetTotal"';
  RETURN (SELECT doc FROM log);
END $$;
