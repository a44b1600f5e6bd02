-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE n text;
BEGIN
  PREPARE p(text) AS SELECT length($1); EXECUTE $q$EXECUTE p(pg_typeof(NULL::"Orders"))$q$ INTO n; DEALLOCATE p; RETURN n;
END $$;
