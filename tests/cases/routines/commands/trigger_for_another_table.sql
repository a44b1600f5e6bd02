-- expect: refuse the trigger's function is not proven for that table's column
-- schema: shop_for_bodies
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN NEW; END $$;
CREATE TRIGGER stamped BEFORE UPDATE ON "Orders" FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE FUNCTION f() RETURNS void LANGUAGE sql
  AS $$CREATE TRIGGER stamped BEFORE UPDATE ON "Users" FOR EACH ROW EXECUTE FUNCTION stamp()$$;
