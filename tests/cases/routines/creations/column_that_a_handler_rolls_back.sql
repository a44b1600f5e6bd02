-- expect: refuse may lack the column "UserId"
-- schema: shop_for_bodies
CREATE FUNCTION f() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE stage AS SELECT 1 AS k;
  BEGIN ALTER TABLE stage ADD "UserId" int; PERFORM 1 / 0; EXCEPTION WHEN division_by_zero THEN NULL; END;
  RETURN (SELECT sum((SELECT "UserId" FROM stage)) FROM "Orders");
END $$;
