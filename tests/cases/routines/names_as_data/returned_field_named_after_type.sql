-- expect: refuse converts a record whose columns are only known when it runs
CREATE DOMAIN "Amount" AS int;
CREATE FUNCTION made() RETURNS record LANGUAGE sql AS 'SELECT 1::"Amount", 2 AS b';
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS 'SELECT to_jsonb(made())::text';
