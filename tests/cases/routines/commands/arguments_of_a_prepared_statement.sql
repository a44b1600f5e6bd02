-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE state text;
BEGIN
  PREPARE pay("OrderState") AS SELECT $1::text;
  EXECUTE 'EXECUTE pay(''Paid''::"OrderState")' INTO state;
  DEALLOCATE pay;
  RETURN state;
END $$;
