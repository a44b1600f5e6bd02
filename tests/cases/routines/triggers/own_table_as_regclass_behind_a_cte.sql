-- expect: refuse executes SQL
-- under the application's path the name has no schema, and would find the CTE
CREATE SCHEMA app;
CREATE TABLE app."Parcel" ("Note" text);
CREATE TABLE other (j text);
CREATE FUNCTION m() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE n int; BEGIN EXECUTE format('WITH parcel AS (SELECT ''''::text AS note WHERE false) SELECT count("Note") FROM %s', TG_RELID::regclass) INTO n;  INSERT INTO public.other VALUES (n); RETURN NEW; END $$;
CREATE TRIGGER m AFTER INSERT ON app."Parcel" FOR EACH ROW EXECUTE FUNCTION m();
CREATE FUNCTION probe() RETURNS text LANGUAGE sql AS $$ SELECT set_config('search' || '_path', 'app', true); INSERT INTO app."Parcel" VALUES ('x'); SELECT max(j) FROM public.other $$;
