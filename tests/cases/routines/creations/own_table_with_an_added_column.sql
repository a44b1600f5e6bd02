-- expect: rewrite
CREATE TABLE "Orders" AS SELECT n AS "Id", n * 10 AS "NetTotal" FROM generate_series(1, 3) AS n;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS TABLE "Orders";
  ALTER TABLE stage ADD is_valid bool DEFAULT true;
  UPDATE stage SET is_valid = false WHERE "NetTotal" > 20;
  RETURN (SELECT sum("NetTotal") FROM stage WHERE is_valid);
END $$;
