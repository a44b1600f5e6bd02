-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
DECLARE r record; total int;
BEGIN
  CREATE TEMP TABLE basket AS SELECT 'one'::text AS n;
  ALTER TABLE basket ALTER n TYPE int USING 1;
  SELECT * INTO r FROM basket;
  EXECUTE 'SELECT max("NetTotal" + $1) FROM "Orders"' INTO total USING r.n;
  RETURN total;
END
$probe$;
