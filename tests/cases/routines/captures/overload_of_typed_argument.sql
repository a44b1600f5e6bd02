-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION "Pay"(bigint) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION pay(int) RETURNS int LANGUAGE sql AS 'SELECT 2';
CREATE FUNCTION probe() RETURNS int LANGUAGE sql AS $$SELECT "Pay"(1)$$;
