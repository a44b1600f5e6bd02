-- expect: refuse calls "Pay", which will share the name "pay" with public.pay(text),
-- A cast to the domain would cut the text. The overload with two parameters is no rival.
CREATE DOMAIN code AS varchar(3);
CREATE FUNCTION "Pay"(code) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION pay(int, int) RETURNS int LANGUAGE sql AS 'SELECT 2';
CREATE FUNCTION pay(text) RETURNS int LANGUAGE sql AS 'SELECT 3';
CREATE FUNCTION f(words text) RETURNS int LANGUAGE sql AS $$SELECT "Pay"(words)$$;
