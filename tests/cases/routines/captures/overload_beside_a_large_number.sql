-- expect: rewrite
CREATE FUNCTION "Tell"(int) RETURNS text RETURN 'int';
CREATE FUNCTION "Tell"(numeric) RETURNS text RETURN 'numeric';
CREATE FUNCTION tell(bigint) RETURNS text RETURN 'bigint';
CREATE TABLE "Parcel" AS SELECT 1 AS "Id";
CREATE FUNCTION probe(n bigint = 3000000000) RETURNS text LANGUAGE plpgsql AS $$
DECLARE s text; r record; BEGIN 
  EXECUTE format('UPDATE "Parcel" SET "Id" = %s / 1000', n);
  EXECUTE format('SELECT "Tell"("Id") FROM "Parcel" WHERE "Id" < %1$s LIMIT %1$s', n) INTO s;
  RETURN s; END $$;
