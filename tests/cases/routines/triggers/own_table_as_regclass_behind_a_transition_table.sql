-- expect: refuse executes SQL
CREATE SCHEMA sales;
CREATE TABLE sales."Added" ("NetTotal" int);
CREATE FUNCTION sum_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  EXECUTE format('SELECT sum("NetTotal") FROM %s', TG_RELID::regclass);
  RETURN NULL;
END $$;
CREATE TRIGGER sum_up AFTER INSERT ON sales."Added" REFERENCING NEW TABLE added EXECUTE FUNCTION sum_up();
