-- expect: refuse NetTotal
CREATE TABLE "Orders" AS SELECT 1 AS "NetTotal";
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$DECLARE r record; BEGIN
  SELECT * INTO r FROM "Orders";
  IF NOT FOUND THEN r := NULL; END IF;
  RETURN to_jsonb(r);
END$$;
