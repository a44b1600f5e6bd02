-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; q record;
BEGIN
  SELECT * INTO r FROM "Orders", notes, unnest(ARRAY[1], ARRAY[2]);
  SELECT * INTO q FROM "Orders", notes, (VALUES (1, 2)) v (a, a);
  RETURN r."UserId" + r.user_id + q."UserId" + q.user_id;
END$$;
