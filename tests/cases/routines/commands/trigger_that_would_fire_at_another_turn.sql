-- expect: refuse may fire at another turn
-- schema: shop_for_bodies
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN NEW; END $$;
CREATE TRIGGER "Stamped" BEFORE UPDATE ON "Orders" FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE FUNCTION f() RETURNS void LANGUAGE sql
  AS $$CREATE TRIGGER audited BEFORE UPDATE ON "Orders" FOR EACH ROW EXECUTE FUNCTION stamp()$$;
