-- expect: silent
CREATE TABLE "Users" ("Id" int, "Name" text);
CREATE TABLE logs (id int, name text);
INSERT INTO logs VALUES (1,'a'),(2,'b');
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; n int := 0;
BEGIN
  FOR i IN 1..2 LOOP
    IF i = 1 THEN SELECT * INTO r FROM logs; n := n + r.id; ELSE r := NULL; END IF;
    IF r IS NOT NULL THEN n := n + r.id; END IF;
  END LOOP;
  RETURN n;
END$$;
