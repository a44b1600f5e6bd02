-- expect: rewrite
-- schema: shop_for_bodies
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE r record; seen text := '';
BEGIN
  CREATE TEMP TABLE stage AS SELECT * FROM "Orders";
  ALTER TABLE stage ADD "FullName" text, ADD user_id int DEFAULT 9, DROP "State",
                    ALTER "NetTotal" TYPE numeric USING "NetTotal" / 2.0, ADD CHECK (user_id > "UserId");
  UPDATE stage s SET "FullName" = u."FullName" FROM "Users" u WHERE u."UserId" = s."UserId";
  ALTER TABLE stage RENAME "OrderId" TO "BossId";
  FOR r IN SELECT * FROM stage WHERE "BossId" IN (SELECT "BossId" FROM "Users") ORDER BY "NetTotal" LOOP
    seen := concat(seen, r."FullName", r."NetTotal", r."BossId", r."UserId", r.user_id);
  END LOOP;
  RETURN seen || (SELECT count(*) FROM "Users" WHERE "FullName" IN (SELECT "FullName" FROM stage));
END $$;
