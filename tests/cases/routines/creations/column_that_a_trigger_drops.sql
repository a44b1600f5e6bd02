-- expect: refuse may lack the column "UserId"
-- schema: shop_for_bodies
CREATE FUNCTION narrow() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN ALTER TABLE stage DROP "UserId"; RETURN NEW; END $$;
CREATE TRIGGER narrow AFTER INSERT ON notes FOR EACH ROW EXECUTE FUNCTION narrow();
CREATE FUNCTION f() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (k int, "UserId" int);
  INSERT INTO notes VALUES (1, 'x');
  RETURN (SELECT sum((SELECT "UserId" FROM stage)) FROM "Orders");
END $$;
