-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket AS SELECT "UserId", "NetTotal" FROM "Orders";
END $$;
CREATE FUNCTION other() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket ("UserId" int, "NetTotal" int);
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  PERFORM fill();
  RETURN (SELECT sum("NetTotal") FROM basket);
END
$probe$;
