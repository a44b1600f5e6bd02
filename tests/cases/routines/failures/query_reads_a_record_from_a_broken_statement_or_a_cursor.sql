-- expect: refuse only known when it runs
CREATE TABLE "Orders" AS SELECT 1 AS k, 10 AS "NetTotal";
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
  AS $$DECLARE c refcursor; BEGIN OPEN c FOR SELECT 1 AS k; RETURN c; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; c refcursor := opened();
BEGIN
  FETCH c INTO r;
  IF NOT FOUND THEN SELECT dropped INTO r; END IF;
  RETURN (SELECT "NetTotal" FROM "Orders" WHERE k = r.k);
END$$;
