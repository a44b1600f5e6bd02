-- expect: warn is broken already
-- the table is in the routine's own schema, and the operator of the other schema takes other types
CREATE SCHEMA apart;
CREATE OPERATOR apart.% (FUNCTION = texteq, LEFTARG = text, RIGHTARG = text);
CREATE SCHEMA depot;
CREATE TABLE depot."Parcel" ("SentOn" date);
CREATE FUNCTION depot.broken() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT count(*) FROM "Parcel" WHERE "SentOn" % 7 = 0);
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $probe$ SELECT count(*)::text FROM depot."Parcel" $probe$;
