-- expect: refuse may take rows from a polymorphic argument
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE FUNCTION pick(x anyarray) RETURNS int LANGUAGE plpgsql AS $$DECLARE r record; BEGIN
  SELECT * INTO r FROM unnest(x) u, (SELECT 7 AS user_id) n;
  RETURN r.user_id;
END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $$SELECT pick(array_agg(o)) FROM "Orders" o$$;
