-- expect: rewrite
CREATE SCHEMA archive;
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE TABLE archive."Orders" AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT count(*) FROM "Orders" WHERE EXISTS (SELECT FROM archive."Orders" WHERE user_id = "UserId"));
END$$;
