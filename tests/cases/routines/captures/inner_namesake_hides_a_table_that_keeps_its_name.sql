-- expect: warn now lists them in FROM
CREATE SCHEMA archive;
CREATE TABLE orders AS SELECT 1 AS "UserId";
CREATE TABLE archive.orders AS SELECT 7 AS user_id;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql
  AS $$SELECT count(*) FROM orders WHERE EXISTS (SELECT FROM archive.orders WHERE user_id = "UserId")$$;
