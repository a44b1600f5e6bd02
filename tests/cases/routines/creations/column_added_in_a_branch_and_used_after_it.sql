-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION total(is_wide boolean) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE IF EXISTS stage;
  CREATE TEMP TABLE stage AS SELECT "OrderId" AS k FROM "Orders";
  IF is_wide THEN ALTER TABLE stage ADD net_total int DEFAULT 1, ADD "UserId" int DEFAULT 2; END IF;
  PERFORM FROM "Orders" WHERE EXISTS (SELECT FROM stage WHERE k * 10 = "NetTotal");
  IF is_wide THEN RETURN FOUND::text || (SELECT sum("UserId" + net_total) FROM stage); END IF;
  RETURN FOUND;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS 'SELECT total(true) || total(false)';
