-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket AS SELECT "NetTotal" FROM "Orders";
  ALTER TABLE basket ADD spare int;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
DECLARE
  net_total int := 1;
BEGIN
  PERFORM fill();
  RETURN (SELECT sum(net_total) FROM basket);
END $probe$;
