-- expect: rewrite
CREATE TABLE "Orders" AS SELECT 1 AS "UserId";
CREATE FUNCTION matches(wanted anyarray) RETURNS bigint LANGUAGE sql
  AS $$SELECT count(*) FROM "Orders", unnest(wanted) w WHERE w::text = "UserId"::text$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $$SELECT matches(ARRAY[1, 2])$$;
