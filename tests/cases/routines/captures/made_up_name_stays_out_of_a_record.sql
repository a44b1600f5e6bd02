-- expect: warn now lists them in FROM
-- client: SELECT to_json(removed())::text
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE FUNCTION removed() RETURNS record LANGUAGE plpgsql AS $$DECLARE r record; BEGIN
  DELETE FROM "Orders" t RETURNING (SELECT user_id FROM notes t WHERE user_id <> "UserId") INTO r;
  RETURN r;
END$$;
