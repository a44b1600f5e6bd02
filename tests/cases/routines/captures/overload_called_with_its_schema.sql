-- expect: rewrite
-- the call works under any search path, so its cast must too
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE FUNCTION "Pay"(positive) RETURNS text RETURN 'dom';
CREATE FUNCTION pay(int) RETURNS text RETURN 'int';
CREATE FUNCTION f(n int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN public."Pay"(n); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$
BEGIN PERFORM set_config('search' || '_path', '', true); RETURN public.f(1); END $$;
