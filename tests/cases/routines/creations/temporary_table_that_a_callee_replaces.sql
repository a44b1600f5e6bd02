-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE IF EXISTS basket;
  CREATE TEMP TABLE basket AS SELECT "NetTotal" FROM "Orders";
END $$;
CREATE FUNCTION refresh() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM fill();
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  CREATE TEMP TABLE basket ("NetTotal" int);
  PERFORM refresh();
  RETURN (SELECT sum("NetTotal") FROM basket);
END $probe$;
