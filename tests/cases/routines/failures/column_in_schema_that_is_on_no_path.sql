-- expect: refuse it finds apart."Parcel"."WeightKg" only under a search_path
CREATE SCHEMA apart;
CREATE TABLE "Parcel" ("Note" text);
CREATE TABLE apart."Parcel" ("Note" text, "WeightKg" int);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  RETURN (SELECT sum("WeightKg") FROM "Parcel");
END $probe$;
