-- expect: refuse
-- under the routine's own schema the statement fails now, and with the new names it would find another table
CREATE SCHEMA etl;
CREATE SCHEMA depot;
CREATE TABLE depot."Parcel" ("WeightKg" int);
CREATE TABLE etl.parcel (weight_kg int);
INSERT INTO depot."Parcel" VALUES (5);
CREATE FUNCTION etl.total() RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN (SELECT sum("WeightKg") FROM "Parcel"); END $$;
CREATE FUNCTION with_depot() RETURNS text LANGUAGE sql SET search_path = depot AS 'SELECT etl.total()';
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  PERFORM set_config('search' || '_path', 'etl', true);
  RETURN etl.total();
EXCEPTION WHEN undefined_table THEN RETURN 'none';
END $probe$;
