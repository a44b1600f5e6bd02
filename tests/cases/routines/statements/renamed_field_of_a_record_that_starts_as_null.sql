-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE one record; previous record := NULL; growth int := 0;
BEGIN
  FOR one IN SELECT * FROM "Orders" ORDER BY 1 LOOP
    IF previous IS NOT NULL THEN growth := growth + one."NetTotal" - previous."NetTotal"; END IF;
    previous := one;
  END LOOP;
  RETURN growth;
END$$;
