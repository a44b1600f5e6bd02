-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TABLE notes (k int);
CREATE FUNCTION widen() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE stage ADD user_id int DEFAULT 77; RETURN NEW;
END $$;
CREATE FUNCTION set_up() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TRIGGER w AFTER INSERT ON notes FOR EACH ROW EXECUTE FUNCTION widen();
END $$;
CREATE FUNCTION f() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  INSERT INTO notes VALUES (1);
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_up(); RETURN f();
END $$;
