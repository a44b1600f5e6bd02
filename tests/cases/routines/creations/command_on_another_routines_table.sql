-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE IF EXISTS basket;
  CREATE TEMP TABLE basket AS SELECT "NetTotal" FROM "Orders";
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  PERFORM fill();
  ALTER TABLE basket DROP COLUMN IF EXISTS net_total;
  RETURN 'done';
END $probe$;
