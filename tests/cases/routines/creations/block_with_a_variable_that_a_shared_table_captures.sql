-- expect: refuse with a column that becomes "net_total"
-- schema: shop_for_bodies
CREATE FUNCTION f() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket AS SELECT "NetTotal" FROM "Orders";
  DO 'DECLARE net_total int; BEGIN PERFORM net_total FROM basket; END';
END $$;
