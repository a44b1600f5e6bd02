-- expect: refuse would hide the table that gets this name
-- schema: shop_for_bodies
CREATE SEQUENCE "TicketNumber" START 100;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  CREATE TEMP SEQUENCE ticket_number;
  RETURN nextval('"TicketNumber"');
END $$;
