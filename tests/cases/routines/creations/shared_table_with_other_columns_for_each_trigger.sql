-- expect: rewrite
-- schema: shop_for_bodies
CREATE TABLE drafts ("NetTotal" int);
CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket AS SELECT NEW.*;
  RETURN NEW;
END $$;
CREATE TRIGGER keep AFTER INSERT ON "Orders" FOR EACH ROW EXECUTE FUNCTION keep();
CREATE TRIGGER keep AFTER INSERT ON drafts FOR EACH ROW EXECUTE FUNCTION keep();
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  INSERT INTO drafts VALUES (1);
  RETURN (SELECT sum("NetTotal") FROM basket);
END
$probe$;
