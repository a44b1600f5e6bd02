-- expect: refuse converts a record
CREATE TABLE "Orders" AS SELECT 1 AS k, 10 AS "NetTotal";
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
  AS $$DECLARE c refcursor; BEGIN OPEN c FOR SELECT 1 AS k; RETURN c; END$$;
CREATE PROCEDURE fill(n int, INOUT r record) LANGUAGE plpgsql
  AS $$BEGIN SELECT * INTO r FROM "Orders" WHERE k = n; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record := NULL; q record; c refcursor := opened();
BEGIN
  FETCH c INTO q;
  CALL fill(q.k, r);
  RETURN to_jsonb(r);
END$$;
