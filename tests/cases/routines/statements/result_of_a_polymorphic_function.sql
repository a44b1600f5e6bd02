-- expect: rewrite
-- only a function with a polymorphic result has the variable $0
CREATE TABLE "Parcel" ("WeightKg" int);
INSERT INTO "Parcel" VALUES (5);
CREATE FUNCTION "IfHeavy"(value anyelement) RETURNS anyelement LANGUAGE plpgsql AS $$
DECLARE result ALIAS FOR $0;
BEGIN
  SELECT value INTO result FROM "Parcel" WHERE "WeightKg" > 1;
  RETURN result;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $probe$ SELECT "IfHeavy"(7) || "IfHeavy"('kg'::text) $probe$;
