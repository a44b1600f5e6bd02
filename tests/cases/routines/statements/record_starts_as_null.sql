-- expect: silent
CREATE TABLE "Users" ("Id" int, "Name" text);
CREATE TABLE logs (id int, name text);
INSERT INTO logs VALUES (1,'a'),(2,'b');
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE cur record; prev record := NULL; n int := 0;
BEGIN
  FOR cur IN SELECT * FROM logs LOOP
    IF prev IS NOT NULL THEN n := n + cur.id - prev.id; END IF;
    prev := cur;
  END LOOP;
  RETURN n;
END$$;
