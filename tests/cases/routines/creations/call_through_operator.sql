-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION widen(int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN ALTER TABLE stage ADD user_id int DEFAULT 77; RETURN 1; END $$;
CREATE OPERATOR @@@ (rightarg = int, function = widen);
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  PERFORM @@@ 1;
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
