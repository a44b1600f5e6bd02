-- expect: refuse is proven without the column "user_id"
-- schema: shop_for_bodies
CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket (k int);
  PREPARE buyers AS SELECT FROM "Orders" WHERE EXISTS (SELECT FROM basket WHERE k = "UserId");
  ALTER TABLE basket ADD user_id int;
END $$;
