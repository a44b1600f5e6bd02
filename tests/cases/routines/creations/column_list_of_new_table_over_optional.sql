-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 0 AS k, "NetTotal" FROM "Orders";
  IF random() < 2 THEN ALTER TABLE stage DROP k; END IF;
  CREATE TEMP TABLE copy (x) AS SELECT * FROM stage;
  RETURN (SELECT (SELECT "NetTotal" FROM copy) FROM (SELECT 3 AS "NetTotal") q);
END $$;
