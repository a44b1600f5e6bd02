-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage ("NetTotal" int);
  CREATE TEMP TABLE fresh AS SELECT * FROM "Orders";
  ALTER TABLE stage RENAME TO stale;
  ALTER TABLE fresh RENAME TO stage;
  RETURN (SELECT sum("NetTotal") FROM stage);
END $$;
