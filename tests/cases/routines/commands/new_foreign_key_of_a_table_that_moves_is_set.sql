-- expect: refuse moves to another schema
-- settings: {"rules": [{"match": "public.*", "schema": "moved"}]}
CREATE TABLE "Orders" (id int PRIMARY KEY, parent int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$BEGIN
  ALTER TABLE "Orders" ADD CONSTRAINT has_parent FOREIGN KEY (parent) REFERENCES "Orders";
  SET CONSTRAINTS has_parent IMMEDIATE;
  RETURN 'done';
END$$;
