-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION "DoubleIt"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN NEW."NetTotal" := NEW."NetTotal" * 2; RETURN NEW; END $$;
CREATE TRIGGER "OnUpdate" BEFORE UPDATE ON "Orders" FOR EACH ROW EXECUTE FUNCTION "DoubleIt"();
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  DROP TRIGGER "OnUpdate" ON "Orders";
  UPDATE "Orders" SET "NetTotal" = "OrderId";
  CREATE TRIGGER "OnUpdate" BEFORE UPDATE OF "UserId" ON "Orders" FOR EACH ROW
    WHEN (OLD."UserId" = 1 AND NEW."NetTotal" > 1) EXECUTE FUNCTION "DoubleIt"();
  UPDATE "Orders" SET "UserId" = "UserId";
  RETURN (SELECT sum("NetTotal") FROM "Orders");
END $$;
