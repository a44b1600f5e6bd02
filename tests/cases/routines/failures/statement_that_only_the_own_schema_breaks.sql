-- expect: refuse that its other statements need
CREATE SCHEMA etl;
CREATE TABLE "Parcel" ("WeightKg" int);
INSERT INTO "Parcel" VALUES (5);
CREATE TABLE etl."Parcel" (raw text);
CREATE TABLE etl.batch (n int);
CREATE FUNCTION etl.total(b bool) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
IF b THEN RETURN (SELECT count(*) FROM batch); END IF;
RETURN (SELECT sum("WeightKg") FROM "Parcel"); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $$ SELECT etl.total(false) $$;
