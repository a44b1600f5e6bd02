-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
DECLARE r record;
BEGIN
  CREATE TEMP TABLE basket AS SELECT 1 AS n;
  ALTER TABLE basket ADD spare int DEFAULT 1;
  SELECT * INTO r FROM basket;
  RETURN (SELECT max("NetTotal") FROM "Orders" WHERE "UserId" = r.spare);
END
$probe$;
