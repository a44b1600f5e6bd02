-- expect: warn now lists them in FROM
CREATE TABLE "Orders" AS SELECT 1 AS "UserId", 10 AS "NetTotal";
CREATE TABLE notes AS SELECT 7 AS user_id;
CREATE TABLE n2 AS SELECT 7 user_id, 3 twin_1;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Orders" t WHERE EXISTS (SELECT FROM n2 t WHERE user_id <> "UserId" AND twin_1 = 3);
  RETURN FOUND;
END$$;
