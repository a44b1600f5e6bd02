-- expect: warn now lists them in FROM
CREATE TABLE "Orders" AS SELECT 1 AS "Id", 1 AS "UserId";
CREATE TABLE notes AS SELECT 1 AS "Id", 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  SELECT * INTO r FROM ("Orders" o JOIN notes n ON o."Id" = n."Id") j;
  RETURN r."UserId" + r.user_id;
END$$;
