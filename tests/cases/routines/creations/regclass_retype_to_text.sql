-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (a regclass);
  INSERT INTO stage VALUES ('"Orders"');
  ALTER TABLE stage ALTER a TYPE text;
  RETURN (SELECT count(*) FROM stage WHERE length(a) = 8);
END $$;
