-- expect: refuse has "FullName" in a command
-- schema: shop_for_bodies
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN NEW; END $$;
CREATE TRIGGER stamped BEFORE UPDATE ON "Users" FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE FUNCTION f() RETURNS void LANGUAGE sql AS $$
  CREATE OR REPLACE TRIGGER stamped BEFORE UPDATE OF "FullName" ON "Users" FOR EACH ROW
    EXECUTE FUNCTION stamp("FullName")$$;
