-- expect: refuse unless under a search_path that is set nowhere
CREATE SCHEMA apart;
CREATE OPERATOR apart.% (FUNCTION = texteq, LEFTARG = text, RIGHTARG = text);
CREATE TABLE "Parcel" ("Note" text);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $probe$
BEGIN
  RETURN (SELECT count(*) FROM "Parcel" WHERE "Note" % 'fragile');
END $probe$;
