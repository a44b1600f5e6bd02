-- expect: refuse which is also a column's new name
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
  AS $$DECLARE c refcursor; BEGIN OPEN c FOR SELECT * FROM "Orders", notes; RETURN c; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; c refcursor := opened();
BEGIN
  FETCH c INTO r;
  GET DIAGNOSTICS r.user_id = ROW_COUNT;
  RETURN r::text;
END$$;
