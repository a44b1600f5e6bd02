-- expect: refuse may lack the column "UserId"
-- schema: shop_for_bodies
CREATE FUNCTION f() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE base (k int, "UserId" int);
  CREATE TEMP TABLE stage () INHERITS (base);
  ALTER TABLE base DROP "UserId";
  RETURN (SELECT sum((SELECT "UserId" FROM stage)) FROM "Orders");
END $$;
