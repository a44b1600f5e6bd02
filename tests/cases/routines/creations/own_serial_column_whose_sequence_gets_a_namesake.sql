-- expect: refuse would hide the table that gets this name
-- schema: shop_for_bodies
CREATE SEQUENCE "BasketNSeq" START 100;
CREATE FUNCTION draw() RETURNS bigint LANGUAGE sql AS $$SELECT nextval('"BasketNSeq"')$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket (n serial);
  RETURN nextval('"BasketNSeq"') > 99 AND draw() > 99;
END $$;
