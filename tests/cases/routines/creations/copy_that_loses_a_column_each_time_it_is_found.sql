-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION prepare() RETURNS void LANGUAGE sql AS $$
  CREATE TEMP TABLE IF NOT EXISTS stage (LIKE "Orders" INCLUDING DEFAULTS, buyer text);
  ALTER TABLE stage DROP COLUMN IF EXISTS "UserId";
$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM prepare(); PERFORM prepare();
  INSERT INTO stage ("OrderId", "NetTotal", buyer) VALUES (9, 9, 'Bo');
  RETURN (SELECT "UserId" + "NetTotal" FROM stage, "Users" WHERE "FullName" = buyer);
END $$;
