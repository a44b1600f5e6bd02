-- expect: refuse unless under a search_path that is set nowhere
CREATE SCHEMA apart;
CREATE COLLATION apart.bytewise FROM "C";
CREATE TABLE "Parcel" ("Note" text);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  RETURN (SELECT max("Note" COLLATE bytewise) FROM "Parcel");
END $probe$;
