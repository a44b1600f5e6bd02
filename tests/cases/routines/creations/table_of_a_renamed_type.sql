-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP TABLE homes OF "Address" ("ZipCode" WITH OPTIONS DEFAULT 'Z0', PRIMARY KEY ("CityName"));
  INSERT INTO homes ("CityName") VALUES ('Bern');
  RETURN (SELECT "ZipCode" FROM homes GROUP BY "CityName");
END $$;
