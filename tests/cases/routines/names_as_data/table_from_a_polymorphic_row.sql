-- expect: refuse may get an argument's columns
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION pick(x anyelement) RETURNS int LANGUAGE plpgsql
  AS $$BEGIN CREATE TEMP TABLE w AS SELECT x.*, n.* FROM notes n; RETURN 1; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT pick(o) FROM "Orders" o);
END$$;
