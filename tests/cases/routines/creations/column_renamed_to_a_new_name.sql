-- expect: warn now lists them in FROM
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  CREATE TEMP TABLE basket AS SELECT -1 AS n;
  ALTER TABLE basket RENAME n TO net_total;
  RETURN (SELECT count(*) FROM basket NATURAL JOIN "Orders");
END $probe$;
