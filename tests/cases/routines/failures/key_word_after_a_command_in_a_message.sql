-- expect: warn is broken already
-- no table is called "from", whatever the other routine's message says
CREATE TABLE "Parcel" ("WeightKg" int);
CREATE FUNCTION complain() RETURNS void LANGUAGE plpgsql AS $$ BEGIN RAISE 'cannot create table from that'; END $$;
CREATE FUNCTION broken() RETURNS text LANGUAGE plpgsql AS $$ BEGIN RETURN (SELECT gone FROM "Parcel"); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $probe$ SELECT count(*)::text FROM "Parcel" $probe$;
