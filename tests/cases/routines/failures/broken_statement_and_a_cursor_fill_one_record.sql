-- expect: refuse uses field "UserId"
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
  AS $$DECLARE c refcursor; BEGIN OPEN c FOR SELECT * FROM "Orders", notes; RETURN c; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; c refcursor := opened();
BEGIN
  FETCH c INTO r;
  IF NOT FOUND THEN SELECT dropped_column INTO r FROM notes; END IF;
  RETURN r."UserId";
END$$;
