-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; a "Orders"[] := ARRAY(SELECT o FROM "Orders" o);
BEGIN
  SELECT (a[1]).*, 5 AS user_id INTO r;
  RETURN r."UserId" + r.user_id;
END$$;
