-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  SELECT * INTO r FROM "Orders", notes, unnest(ARRAY[1], ARRAY[2]);
  RETURN r."UserId" + r.user_id;
END$$;
