-- expect: refuse may take rows from a polymorphic argument
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION pick(x anyarray) RETURNS int LANGUAGE plpgsql
  AS $$DECLARE r record; BEGIN SELECT * INTO r FROM unnest(x), notes; RETURN r.user_id; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT pick(array_agg(o)) FROM "Orders" o);
END$$;
