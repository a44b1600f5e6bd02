-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION prepare() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE basket AS SELECT 1 AS n;
END $$;
CREATE FUNCTION widen() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %I ADD net_total int', 'bas' || 'ket');
END $$;
CREATE FUNCTION report() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT sum("NetTotal") FROM basket, "Orders");
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM prepare(), widen();
  RETURN report();
END $$;
