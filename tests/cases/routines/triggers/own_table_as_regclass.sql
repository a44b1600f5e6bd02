-- expect: rewrite
-- the server spells each table's name, with its schema where the search path needs that
CREATE SCHEMA "Depot";
CREATE TABLE "Parcel" ("ParcelId" int, "WeightKg" int);
CREATE TABLE "Depot"."LetterBag" (LIKE "Parcel") PARTITION BY LIST ("ParcelId");
CREATE TABLE "OtherBags" PARTITION OF "Depot"."LetterBag" DEFAULT;
CREATE FUNCTION "Weigh"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  EXECUTE format('UPDATE %s SET "WeightKg" = 7 WHERE "ParcelId" = $1', TG_RELID::regclass) USING NEW."ParcelId";
  RETURN NEW;
END $$;
CREATE TRIGGER "Weigh" AFTER INSERT ON "Parcel" FOR EACH ROW EXECUTE FUNCTION "Weigh"();
CREATE TRIGGER "Weigh" AFTER INSERT ON "Depot"."LetterBag" FOR EACH ROW EXECUTE FUNCTION "Weigh"();
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $probe$
  INSERT INTO "Parcel" VALUES (1);
  INSERT INTO "Depot"."LetterBag" VALUES (2);
  SELECT concat((SELECT max("WeightKg") FROM "Parcel"), (SELECT max("WeightKg") FROM "OtherBags"))
$probe$;
