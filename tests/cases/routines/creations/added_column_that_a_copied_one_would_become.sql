-- expect: refuse which would both be called "user_id"
-- schema: shop_for_bodies
CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage (LIKE "Orders");
  ALTER TABLE stage ADD user_id int;
END $$;
