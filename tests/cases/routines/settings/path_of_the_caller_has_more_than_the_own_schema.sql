-- expect: rewrite
-- the statement fails under the routine's own schema, before the rename and after it
CREATE SCHEMA etl;
CREATE SCHEMA depot;
CREATE TABLE depot."Parcel" ("WeightKg" int);
INSERT INTO depot."Parcel" VALUES (5);
CREATE FUNCTION etl.total() RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN (SELECT sum("WeightKg") FROM "Parcel"); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql SET search_path = depot AS $probe$ SELECT etl.total() $probe$;
