-- expect: refuse has "Orders" in a command
-- schema: shop_for_bodies
CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE 'EXECUTE measure(''"Orders"'')';
END $$;
