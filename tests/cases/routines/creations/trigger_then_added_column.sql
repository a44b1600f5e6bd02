-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION double() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW."NetTotal" := NEW."NetTotal" * 2; RETURN NEW;
END $$;
CREATE TRIGGER t BEFORE INSERT ON "Orders" FOR EACH ROW EXECUTE FUNCTION double();
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (k int);
  CREATE TRIGGER t BEFORE INSERT ON stage FOR EACH ROW EXECUTE FUNCTION double();
  ALTER TABLE stage ADD "NetTotal" int;
  INSERT INTO stage VALUES (1, 2);
  RETURN (SELECT "NetTotal" FROM stage);
END $$;
