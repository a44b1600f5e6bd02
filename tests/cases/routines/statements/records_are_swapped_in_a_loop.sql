-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE one record := NULL; other record; spare record;
BEGIN
  SELECT * INTO other FROM "Orders" ORDER BY 1;
  FOR i IN 1..2 LOOP spare := one; one := other; other := spare; END LOOP;
  RETURN other."NetTotal";
END$$;
