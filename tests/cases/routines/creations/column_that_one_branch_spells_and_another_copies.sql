-- expect: refuse would be called "UserId" or "user_id"
-- schema: shop_for_bodies
CREATE FUNCTION f(is_copy boolean) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
  IF is_copy THEN CREATE TEMP TABLE stage (LIKE "Orders"); ELSE CREATE TEMP TABLE stage ("UserId" int); END IF;
  RETURN (SELECT sum("UserId") FROM stage);
END $$;
