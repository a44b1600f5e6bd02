-- expect: refuse may be a field and is also a column's new name
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION pick(x anyelement) RETURNS int LANGUAGE plpgsql AS $$BEGIN RETURN x.user_id; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN (SELECT pick(j) FROM (SELECT * FROM "Orders", notes) j); END$$;
