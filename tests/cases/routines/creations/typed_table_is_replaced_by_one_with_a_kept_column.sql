-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 5 AS "NetTotal";
CREATE TYPE "Sum" AS ("NetTotal" int);
CREATE FUNCTION probe() RETURNS int LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage OF "Sum";
  DROP TABLE stage;
  CREATE TEMP TABLE stage AS SELECT *, 7 AS net_total FROM "Orders";
  RETURN 1;
END $$;
