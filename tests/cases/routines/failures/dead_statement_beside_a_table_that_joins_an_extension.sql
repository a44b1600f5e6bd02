-- expect: warn is broken already
-- schema: shop_for_bodies
CREATE FUNCTION adopt() RETURNS void LANGUAGE sql AS 'ALTER EXTENSION plpgsql ADD TABLE notes';
CREATE FUNCTION f() RETURNS int LANGUAGE plpgsql AS $$BEGIN RETURN (SELECT gone("NetTotal") FROM "Orders"); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS 'SELECT 1';
