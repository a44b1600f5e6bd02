-- expect: rewrite
-- the caller could not name the type, so the argument gets a name
CREATE SCHEMA priv;
DO $$BEGIN CREATE ROLE probe_reader; EXCEPTION WHEN duplicate_object THEN END$$;
CREATE DOMAIN priv.positive AS int CHECK (VALUE > 0);
CREATE FUNCTION "Pay"(amount priv.positive) RETURNS text RETURN 'dom';
CREATE FUNCTION pay(int) RETURNS text RETURN 'int';
CREATE FUNCTION f(n int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN "Pay"(n); END $$;
CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql SET role = probe_reader AS $$
BEGIN RETURN f(1); END $$;
