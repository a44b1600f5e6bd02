-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
DECLARE r record;
BEGIN
  CREATE TEMP TABLE basket AS SELECT 'one'::text AS n;
  ALTER TABLE basket ALTER n TYPE int USING 1;
  SELECT * INTO r FROM basket;
  CASE r.n WHEN (SELECT min("UserId") FROM "Orders") THEN RETURN 'first'; END CASE;
END
$probe$;
