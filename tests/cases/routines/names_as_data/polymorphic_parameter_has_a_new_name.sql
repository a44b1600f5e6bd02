-- expect: silent
CREATE TABLE "Users" ("Id" int, "Name" text);
CREATE TABLE logs (id int, name text);
INSERT INTO logs VALUES (1,'a'),(2,'b');
CREATE TABLE "P" ("Value" int);
CREATE FUNCTION nm(value anyelement, n int) RETURNS int LANGUAGE sql AS $$SELECT cardinality(value)$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN nm(ARRAY[1,2], 1);
END$$;
