-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  CREATE TEMP TABLE basket AS SELECT 1 AS n;
  ALTER TABLE basket ADD spare int DEFAULT 1;
  CREATE TEMP TABLE trolley AS TABLE basket;
  RETURN (SELECT max("NetTotal" + spare) FROM trolley, "Orders");
END
$probe$;
