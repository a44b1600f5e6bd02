-- expect: refuse another type of a column of "stage"
-- schema: shop_for_bodies
CREATE FUNCTION "Pay"(int) RETURNS text LANGUAGE sql RETURN 'int';
CREATE FUNCTION "Pay"(numeric) RETURNS text LANGUAGE sql RETURN 'numeric';
CREATE FUNCTION pay(bigint) RETURNS text LANGUAGE sql RETURN 'bigint';
CREATE FUNCTION f(is_wide boolean) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF is_wide THEN CREATE TEMP TABLE stage AS SELECT 1 AS k; ELSE CREATE TEMP TABLE stage AS SELECT 1::bigint AS k; END IF;
  RETURN (SELECT "Pay"(k) FROM stage);
END $$;
