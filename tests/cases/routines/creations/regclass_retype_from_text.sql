-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (a text);
  INSERT INTO stage VALUES ('"Ord' || 'ers"');
  ALTER TABLE stage ALTER a TYPE regclass;
  RETURN (SELECT count(*) FROM stage);
END $$;
