-- expect: refuse converts a record whose columns are only known when it runs
CREATE FUNCTION "Total"(int) RETURNS int LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
DECLARE inner_row record; outer_row record;
BEGIN
  SELECT "Total"(1) INTO inner_row;
  SELECT inner_row AS nested INTO outer_row;
  RETURN to_jsonb(outer_row);
END$$;
