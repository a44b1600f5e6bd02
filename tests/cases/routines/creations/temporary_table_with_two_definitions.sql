-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE IF NOT EXISTS basket AS SELECT "NetTotal" FROM "Orders";
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  PERFORM fill();
  CREATE TEMP TABLE IF NOT EXISTS basket ("NetTotal" int);
  RETURN (SELECT sum("NetTotal") FROM basket);
END $probe$;
