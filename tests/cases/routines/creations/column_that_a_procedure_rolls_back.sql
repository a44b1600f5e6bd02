-- expect: refuse may lack the column "UserId"
-- schema: shop_for_bodies
CREATE PROCEDURE p() LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 1 AS k;
  COMMIT;
  ALTER TABLE stage ADD "UserId" int;
  ROLLBACK;
  PERFORM (SELECT "UserId" FROM stage) FROM "Orders";
END $$;
