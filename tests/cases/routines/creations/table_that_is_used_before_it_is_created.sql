-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE stage SET "NetTotal" = "NetTotal" + 1;
EXCEPTION WHEN undefined_table THEN
  CREATE TEMP TABLE stage AS SELECT "NetTotal" FROM "Orders";
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN PERFORM fill(); PERFORM fill(); RETURN (SELECT sum("NetTotal") FROM stage); END $$;
