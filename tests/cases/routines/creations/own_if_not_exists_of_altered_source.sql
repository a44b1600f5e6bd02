-- expect: rewrite
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE FUNCTION migrate() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  ALTER TABLE "Orders" ALTER "NetTotal" TYPE bigint;
END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE IF NOT EXISTS picked AS SELECT "UserId" FROM "Orders";
  RETURN (SELECT count(*) FROM "Orders" WHERE "UserId" IN (SELECT "UserId" FROM picked));
END $$;
