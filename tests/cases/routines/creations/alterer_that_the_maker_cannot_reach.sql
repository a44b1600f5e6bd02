-- expect: rewrite
CREATE TABLE "Orders" ("UserId" int, "NetTotal" int);
INSERT INTO "Orders" VALUES (1, 10);
CREATE TABLE archive (LIKE "Orders");
CREATE FUNCTION widen() RETURNS void LANGUAGE plpgsql AS $$BEGIN ALTER TABLE stage ADD remark text; END$$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT * FROM "Orders";
  INSERT INTO archive SELECT * FROM stage;
  RETURN (SELECT sum("NetTotal") FROM archive);
END $$;
