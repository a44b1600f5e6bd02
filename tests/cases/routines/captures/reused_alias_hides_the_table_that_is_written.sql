-- expect: warn now lists them in FROM
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Orders" t WHERE EXISTS (SELECT FROM notes t WHERE user_id = "UserId");
  RETURN FOUND;
END$$;
