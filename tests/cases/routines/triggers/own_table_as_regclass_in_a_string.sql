-- expect: refuse from its trigger
CREATE TABLE "Parcel" ("Note" text);
CREATE FUNCTION "Mark"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  EXECUTE format('UPDATE %1$s SET "Note" = %1$L', TG_RELID::regclass);
  RETURN NEW;
END $$;
CREATE TRIGGER "Mark" AFTER INSERT ON "Parcel" FOR EACH ROW EXECUTE FUNCTION "Mark"();
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $probe$
  INSERT INTO "Parcel" VALUES (NULL);
  SELECT max("Note") FROM "Parcel"
$probe$;
