-- expect: refuse
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TABLE stage (k int, user_id int); INSERT INTO stage VALUES (1, 77);
CREATE FUNCTION clean() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE stage;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 5 AS k;
  PERFORM clean();
  RETURN (SELECT (SELECT "UserId" FROM stage) FROM "Orders");
END $$;
