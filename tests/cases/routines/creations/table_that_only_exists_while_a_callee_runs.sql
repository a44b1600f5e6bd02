-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION total() RETURNS text LANGUAGE plpgsql AS $$BEGIN RETURN (SELECT sum("NetTotal" + n) FROM stage); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE seen text;
BEGIN
  CREATE TEMP TABLE stage AS TABLE "Orders";
  ALTER TABLE stage ADD n int DEFAULT 1;
  seen := total();
  DROP TABLE stage;
  RETURN seen;
END $$;
