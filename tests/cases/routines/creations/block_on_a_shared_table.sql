-- expect: refuse has a DO block that has "NetTotal"
-- schema: shop_for_bodies
CREATE FUNCTION fill() RETURNS void LANGUAGE sql AS $$CREATE TEMP TABLE basket AS SELECT "NetTotal" FROM "Orders"$$;
CREATE FUNCTION f() RETURNS void LANGUAGE sql AS $$DO 'BEGIN PERFORM "NetTotal" FROM basket; END'$$;
