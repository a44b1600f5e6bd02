-- expect: refuse NATURAL join
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION pick(x anyelement) RETURNS int LANGUAGE sql
  AS $$SELECT count(*) FROM (SELECT x.*) q NATURAL JOIN notes$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT pick(o) FROM "Orders" o);
END$$;
