-- expect: refuse which is also a column's new name
-- the cursor would have two columns called user_id
CREATE TABLE "Users" AS SELECT 1 AS "UserId";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
  AS $$DECLARE c refcursor; BEGIN OPEN c FOR SELECT * FROM "Users", notes; RETURN c; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql
  AS $$DECLARE r record; c refcursor := opened(); BEGIN FETCH c INTO r; RETURN r.user_id; END$$;
