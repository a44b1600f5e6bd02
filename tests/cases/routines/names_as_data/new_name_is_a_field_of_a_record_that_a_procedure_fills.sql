-- expect: refuse which is also a column's new name
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE PROCEDURE fill(INOUT r record) LANGUAGE plpgsql AS $$BEGIN SELECT * INTO r FROM "Orders", notes; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; BEGIN SELECT 1 AS user_id INTO r; CALL fill(r); RETURN r.user_id; END$$;
