-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket AS SELECT "NetTotal" FROM "Orders";
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  PERFORM fill();
  IF to_regclass('basket') IS NULL THEN CREATE TEMP TABLE basket ("NetTotal" int); END IF;
  RETURN (SELECT sum("NetTotal") FROM basket);
END $probe$;
