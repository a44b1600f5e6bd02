-- expect: refuse can be at other positions
-- schema: shop_for_bodies
CREATE FUNCTION f(is_wide boolean) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 1 AS k;
  IF is_wide THEN ALTER TABLE stage ADD n int; END IF;
  ALTER TABLE stage ADD "UserId" int;
  RETURN (SELECT sum((SELECT "UserId" FROM stage s (a, b))) FROM "Orders");
END $$;
