-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 1 AS "OrderId", 10 AS "NetTotal";
CREATE FUNCTION other() RETURNS void LANGUAGE plpgsql AS $$BEGIN CREATE TEMP TABLE work (note text); END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RAISE DEBUG 'Prepare the data';
  DROP TABLE IF EXISTS work;
  CREATE TEMP TABLE work AS SELECT * FROM "Orders";
  RETURN (SELECT sum("NetTotal") FROM "Orders" WHERE "OrderId" IN (SELECT "OrderId" FROM work));
END $$;
