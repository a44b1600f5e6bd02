-- expect: rewrite
-- schema: shop_for_bodies
CREATE PROCEDURE extract_it() LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE IF EXISTS stage;
  CREATE TEMP TABLE stage AS SELECT "UserId", "NetTotal"::text, "State" FROM "Orders";
  ALTER TABLE stage ALTER "NetTotal" TYPE int USING "NetTotal"::int, DROP "State";
END $$;
CREATE PROCEDURE enrich() LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE stage ADD COLUMN IF NOT EXISTS "FullName" text, ADD net_total int DEFAULT 1;
  UPDATE stage SET "FullName" = u."FullName" FROM "Users" u WHERE u."UserId" = stage."UserId";
END $$;
CREATE FUNCTION report() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT string_agg("FullName" || "NetTotal" + net_total, ',' ORDER BY "NetTotal") FROM stage);
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN CALL extract_it(); CALL enrich(); RETURN report(); END $$;
