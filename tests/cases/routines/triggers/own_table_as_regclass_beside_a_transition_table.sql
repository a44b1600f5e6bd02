-- expect: rewrite
CREATE SCHEMA sales;
CREATE TABLE sales."Line" ("LineNo" int, "NetTotal" int);
CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  EXECUTE format('WITH lines AS (TABLE added) UPDATE %s t SET "NetTotal" = 3 FROM lines l WHERE l."LineNo" = t."LineNo"',
                 TG_RELID::regclass);
  RETURN NULL;
END $$;
CREATE TRIGGER fill AFTER INSERT ON sales."Line" REFERENCING NEW TABLE added EXECUTE FUNCTION fill();
CREATE FUNCTION probe() RETURNS text LANGUAGE sql
  AS 'INSERT INTO sales."Line" VALUES (1); SELECT max("NetTotal")::text FROM sales."Line"';
