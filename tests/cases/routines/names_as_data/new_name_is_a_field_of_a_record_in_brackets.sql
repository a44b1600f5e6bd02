-- expect: refuse which is also a column's new name
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION opened() RETURNS record LANGUAGE plpgsql
  AS $$DECLARE r record; BEGIN SELECT * INTO r FROM "Orders", notes; RETURN r; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$DECLARE r record := opened(); BEGIN
  RETURN (r).user_id;
END$$;
