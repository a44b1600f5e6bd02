-- expect: refuse may lack the column "UserId"
-- schema: shop_for_bodies
CREATE FUNCTION f(is_wide boolean) RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  CREATE TEMP TABLE stage AS SELECT 1 AS k;
  IF is_wide THEN ALTER TABLE stage ADD "UserId" int; END IF;
  SELECT * INTO r FROM stage, "Orders";
  RETURN r."UserId" + r."NetTotal";
END $$;
