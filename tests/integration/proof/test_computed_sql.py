"""Computed SQL blocks a rename only if it might reach what is renamed."""

import json

from support.bodies import SHOP, routine_findings
from support.renaming import refusal

SCHEMA = """
    CREATE TABLE purchase (id int, amt numeric);
    CREATE TABLE archive (old purchase[]);
    CREATE TABLE ev (day date, note text) PARTITION BY RANGE (day);
    CREATE FUNCTION keys_of(r anyelement) RETURNS int LANGUAGE sql AS 'SELECT 1';
"""
PARTITION = "'ev_' || to_char(d, 'YYYY')"
IDENTITY = "SELECT object_identity INTO q FROM pg_event_trigger_ddl_commands();"


def routine_made(code):
    return (f"EXECUTE format('create function %I() returns trigger language plpgsql"
            f" as $f$begin {code} end$f$', {PARTITION})")


# The statements of a routine with the parameters t and d, and which of the two renames they must block.
CASES = [
    (f"EXECUTE format('create table %I partition of ev default', {PARTITION})", ""),
    ("EXECUTE format('create table %I partition of ev for values from (%L) to (%L)', 'ev_' || t, d, d)", ""),
    ("q := 'drop table if exists ev_' || to_char(d, 'YYYY_MM'); EXECUTE q", ""),
    ("EXECUTE format('insert into %I (day) values ($1)', 'ev_' || t) USING d", ""),
    ("EXECUTE format('select max(day) from %I where note = $1', 'ev_' || t) INTO d USING t", ""),
    ("EXECUTE format('truncate %I', t)", "table"),
    ("EXECUTE format('select count(*) from public.%I', t)", "table"),
    ("EXECUTE format('create table %I partition of ev default', t)", "table"),
    ("EXECUTE format('delete from %I', 'pur' || t)", "table"),
    ("EXECUTE t", "both"),
    ("EXECUTE 'drop table ev_' || t", "both"),
    ("EXECUTE format('select * from %I', t)", "both"),
    ("EXECUTE format('select %I from ev', t)", "both"),
    ("EXECUTE format('delete from ev where note is distinct from %I', t)", "both"),
    ("EXECUTE format('create table %I (like purchase)', 'copy_' || t)", ""),
    ("EXECUTE format('update %I set amount = 1', 'copy_' || t)", "column"),
    ("EXECUTE format('create table %I (like purchase)', t)", "both"),
    ("EXECUTE format('create table %I (like purchase, n int)', 'ev_' || t)", "both"),
    ("EXECUTE format('create table %I as table archive', 'ev_' || t)", "column"),
    ("EXECUTE format('update %I set amt = 1', 'ev_' || t)", "column"),
    ("EXECUTE format('update %I set amount = 1', 'ev_' || t)", ""),
    ("EXECUTE format('update %I set amount = 1 from archive', 'ev_' || t)", "column"),
    ("EXECUTE format('update %I set day = ($1).amount', 'ev_' || t) USING t", "column"),
    ("EXECUTE format(E'select mod(row_number() over (), $1::int) -- rank\\n from %I limit $1',"
     " 'ev_' || t) USING 1", ""),
    ("EXECUTE format('drop trigger %I on %I', 'on_' || t, 'ev_' || t)", ""),
    ("EXECUTE format('grant usage on schema %I to %I', t, t)", ""),
    ("EXECUTE format('grant usage on schema %I to %I', t, 'purch' || t)", ""),
    ("EXECUTE format('grant select on %I to %I', t, t)", "table"),
    ("EXECUTE format('grant select on %I to x', 'purch' || t)", "table"),
    ("EXECUTE format('alter user %I valid until ', t) || coalesce(quote_literal(d), 'NULL')", ""),
    ("EXECUTE format('alter user %I set search_path = ', t) || coalesce(quote_literal(t), 'NULL')", "both"),
    ("EXECUTE format('grant select (%I) on ev to %I', t, t)", "both"),
    ("EXECUTE format('grant %s to %I', t, t)", "both"),
    ("EXECUTE format('alter user %I password %L valid until %L', t, t, d)", ""),
    ("EXECUTE format('alter user %I set search_path = %I', t, t)", "both"),
    ("EXECUTE format('alter role %I set statement_timeout = %L', t, t)", ""),
    ("EXECUTE format('alter database %I set timezone = %L', t, t)", ""),
    ("EXECUTE format('alter role %I set api.table_name = purchase', t)", "both"),
    ("EXECUTE format('set local lock_timeout = %L; set local app.user_id = %L', t, t)", ""),
    ("EXECUTE format('set local app.last_table = %L', 'purchase'::regclass)", "table"),
    ("EXECUTE format('set local search_path = %L', t)", "both"),
    ("EXECUTE format('set local %I = %L', t, t)", "both"),
    ("EXECUTE format('set local %I.variable_conflict = %L', t, t)", "both"),
    ("EXECUTE format('drop role %I; drop table %I', t, t)", "both"),
    ("EXECUTE format('drop role x /* %I */', t)", "both"),
    ("EXECUTE format('comment on role x is $c$%L$c$', t)", "both"),
    ("EXECUTE format('comment on role %I is %L', t, 'purchase'::regclass::text)", "table"),
    ("FOR q IN SELECT tablename FROM pg_tables LOOP EXECUTE format('truncate %I', q); END LOOP", ""),
    ("FOR q IN SELECT tablename FROM pg_tables LOOP EXECUTE 'truncate ' || q; END LOOP", "both"),
    ("FOR q IN SELECT attname FROM pg_attribute LOOP EXECUTE format('truncate %I', q); END LOOP", "both"),
    (f"{IDENTITY} EXECUTE format('alter table if exists %s enable row level security', q)", ""),
    (f"{IDENTITY} EXECUTE format('alter table %I enable row level security', q)", "both"),
    (f"{IDENTITY} EXECUTE format('select * from %s', q)", "both"),
    ("EXECUTE format('alter table %s disable trigger all', 'purchase'::regclass)", ""),
    ("EXECUTE format('delete from %s where amt = 1', 'purchase'::regclass)", "column"),
    ("EXECUTE format('truncate %s_old', 'purchase'::regclass)", "table"),
    ("EXECUTE format('delete from ev where note = ''%s''', 'purchase'::regclass)", "table"),
    ("EXECUTE format('grant select on ev to %s', 'purchase'::regclass)", "table"),
    (routine_made("return new;"), ""),
    (routine_made("delete from purchase;"), "both"),
    (routine_made("execute tg_argv[0];"), "both"),
    (routine_made("perform to_jsonb(new);"), "both"),
    ("EXECUTE format('delete from %I natural join ev', 'ev_' || t)", "both"),
    ("EXECUTE format('select keys_of(e) from %I e', 'ev_' || t)", "both"),
    ("EXECUTE format('insert into %I select json_array(a) from archive a', 'ev_' || t)", "both"),
    ("EXECUTE format('select %L::regclass from %I', t, 'ev_' || t)", "both"),
    ("EXECUTE format('select attname from pg_attribute, %I', 'ev_' || t)", "both"),
    ("EXECUTE format('drop table %I; do %L', 'ev_' || t, t)", "both"),
    ("EXECUTE format('drop table %I -- %s', 'ev_' || t, t)", "both"),
    ("EXECUTE format('select $1 from %I', 'ev_' || t) USING NULL::purchase", "both"),
    ("EXECUTE format('insert into %I values ($1)', 'ev_' || t) USING 'purchase'::regclass", "both"),
    ("EXECUTE format('truncate %I', 'ev_' || t); EXECUTE t", "both"),
    ("EXECUTE replace(format('truncate %I', 'ev_' || t), 'ev_', '')", "both"),
    ("q := 'truncate ev'; IF d IS NULL THEN q := t; END IF; EXECUTE q", "both"),
    ("q := 'truncate ev'; SELECT note INTO q FROM ev; EXECUTE q", "both"),
    ("q := 'truncate ev'; SELECT note INTO q FROM made_elsewhere; EXECUTE q", "both"),
    ("q := 'truncate ev'; EXECUTE format('select note from %I', 'ev_' || t) INTO q;\nEXECUTE q", "both"),
    ("q := 'truncate ev'; FOREACH q IN ARRAY ARRAY[t] LOOP NULL; END LOOP; EXECUTE q", "both"),
    ("q := 'truncate ev'; OPEN c FOR SELECT note FROM ev; FETCH c INTO q; EXECUTE q", "both"),
    ("q := 'truncate ev'; FETCH c INTO q; EXECUTE q", "both"),
    ("IF d IS NULL THEN t := 'truncate ev'; END IF; EXECUTE t", "both"),
    ("EXECUTE coalesce(t, 'truncate ev')", "both"),
    ("EXECUTE (SELECT note FROM ev UNION SELECT 'truncate ev')", "both"),
]


def create(db, number):
    db.run(f"CREATE FUNCTION f{number}(t text, d date) RETURNS void LANGUAGE plpgsql "
           f"AS $$ DECLARE q text; c refcursor; BEGIN {CASES[number][0]}; END $$")


def test_only_what_might_reach_the_object_blocks_its_rename(db):
    db.run(SCHEMA)
    for number in range(len(CASES)):
        create(db, number)
    for kind, old, new in (("column", "purchase.amt", "amount"), ("table", "purchase", "sale")):
        settings = json.dumps({"run": {"renames": [{"old": old, "new": new}]}})
        blocking = db.column("SELECT object FROM naming.findings('local', %s) WHERE severity = 'error'",
                             settings)
        wrong = [body for number, (body, blocks) in enumerate(CASES)
                 if (f"public.f{number}(text,date)" in blocking) != (blocks in (kind, "both"))]
        assert wrong == [], kind
        # A routine that has only the new name is in the way of the rename, but is no use of the object.
        with_new = db.column("SELECT format('public.%%s', oid::regprocedure) FROM pg_proc WHERE prosrc ~ %s",
                             rf"\m{new}\M")
        listed = db.column("SELECT object FROM naming.uses(%s) WHERE kind = 'routine'", old)
        # One that has it as a regclass, or copies it, uses it even if it is not in the way.
        with_oid = db.column("SELECT format('public.%%s', oid::regprocedure) FROM pg_proc WHERE prosrc ~ %s",
                             rf"'{old}'::regclass|like {old}\)")
        assert set(listed) == set(blocking) - set(with_new) | set(with_oid), kind


def test_an_unrelated_helper_needs_nothing_accepted(db):
    db.run(SCHEMA)
    create(db, 0)
    before = db.schema_dump()
    for call in ("rename('purchase.amt', 'amount')", "undo()"):
        assert db.value(f"SELECT naming.{call}") == 1
        assert "unproven_routine" not in db.column("SELECT code FROM naming.last_findings()")
        db.run("BEGIN; SELECT f0('', current_date); ROLLBACK")
    assert db.schema_dump() == before


# Statements, and whether they must block the rename of a schema.
BESIDE_A_SCHEMA = [
    ("EXECUTE format('create table public.%I as table ev', 'ev_' || t)", False),
    ("EXECUTE format('drop table %I', 'ev_' || t)", False),
    ("EXECUTE format('truncate %s', t::oid::regclass)", False),
    ("EXECUTE format('insert into %I values (current_schema)', 'ev_' || t)", True),
    ("EXECUTE format('drop table depot.%I', 'ev_' || t)", True),
    ("EXECUTE format('drop table if exists store.%I', 'ev_' || t)", True),
    ("EXECUTE format('drop table %I.%I', t, 'ev_' || t)", True),
    ("EXECUTE format('drop schema %I', 'dep' || t)", True),
    ("EXECUTE format('grant usage on schema %I to %I', t, t)", True),
    ("EXECUTE format('grant select on all tables in schema %I to x', t)", True),
]


def test_only_what_might_name_a_schema_blocks_its_rename(db):
    db.run(SCHEMA + "CREATE SCHEMA depot")
    for number, (body, _) in enumerate(BESIDE_A_SCHEMA):
        db.run(f"CREATE FUNCTION f{number}(t text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN {body}; END $$")

    def blocks():
        found = db.column("SELECT object FROM naming.findings('local', %s) WHERE severity = 'error'",
                          json.dumps({"run": {"renames": [{"old": "depot", "new": "store"}]}}))
        return [f"public.f{number}(text)" in found for number in range(len(BESIDE_A_SCHEMA))]

    assert blocks() == [is_blocking for _, is_blocking in BESIDE_A_SCHEMA]
    # The schema would come onto that path, where any name without a schema can find its tables.
    db.run("ALTER FUNCTION keys_of SET search_path = store, public")
    assert all(blocks())


def test_a_label_is_reached_only_through_what_holds_its_type(db):
    db.run(SCHEMA + "CREATE TYPE state AS ENUM ('open', 'shut'); ALTER TABLE purchase ADD state state")
    create(db, 0)
    db.run("""CREATE FUNCTION reaching(t text) RETURNS void LANGUAGE plpgsql
              AS $$ BEGIN EXECUTE format('delete from %I where state = %L', 'pur' || t, t); END $$""")
    assert db.column("SELECT object FROM naming.uses('state.shut')") == ["public.reaching(text)"]
    assert refusal(db, "SELECT naming.rename('state.shut', 'closed')") == [
        ("unproven_routine", "public.reaching(text)")]


ORDERS = """q := 'SELECT "UserId" FROM "Orders"';"""
TWO_TEXTS = """ARRAY['TABLE "Orders"', 'TABLE notes']"""
FILTER = """IF n > 0 THEN q := q || ' UNION SELECT 1'; END IF;"""
# Statements that come close to a proof text by text, and whether they have one.
LOOK_ALIKES = [
    (f"{ORDERS} EXECUTE q; RAISE NOTICE '%', q", True),
    (f"{ORDERS} EXECUTE q; RAISE '%', q", False),
    (f"{ORDERS} EXECUTE q; INSERT INTO notes VALUES (1, q)", False),
    (f"{ORDERS} EXECUTE q; result := q", False),
    (f"{ORDERS} EXECUTE q; EXECUTE q || t", False),
    (f"{ORDERS} EXECUTE q; CALL edit(q)", False),
    (f"{ORDERS} CALL edit(q); EXECUTE q", False),
    (f"{ORDERS} GET DIAGNOSTICS q = PG_CONTEXT; EXECUTE q", False),
    (f"{ORDERS} EXECUTE q; SELECT note INTO q FROM notes; result := q", True),
    (f"{ORDERS} EXECUTE q INTO q; result := q", True),
    (f"{ORDERS} IF q IS NOT NULL THEN EXECUTE q; END IF", True),
    ("""DECLARE a text[] := ARRAY['Orders', 'Users']; BEGIN FOR i IN 1..cardinality(a) LOOP
        EXECUTE format('TABLE %I', a[i]); END LOOP; END""", True),
    (f"""FOR q IN SELECT unnest({TWO_TEXTS}) LOOP EXECUTE q; END LOOP""", True),
    (f"""FOR q IN SELECT unnest({TWO_TEXTS}) ORDER BY 1 LOOP EXECUTE q; END LOOP""", False),
    (f"{ORDERS} LOOP EXECUTE q; q := t; END LOOP", False),
    (f"{ORDERS} LOOP EXECUTE q; q := q || ' UNION SELECT 1'; END LOOP", False),
    (f"q := t; BEGIN n := 1 / n; {ORDERS} EXCEPTION WHEN OTHERS THEN NULL; END; EXECUTE q", False),
    (f"q := t; BEGIN n := 1 / n; {ORDERS} EXCEPTION WHEN OTHERS THEN RETURN; END; EXECUTE q", True),
    (f"{ORDERS} {FILTER * 8} EXECUTE q", True),
    (f"{ORDERS} {FILTER * 9} EXECUTE q", False),
    (f"{ORDERS} {'q := q || q;' * 40} EXECUTE q", False),
    (f"{ORDERS} IF n > 0 THEN q := q || ' WHERE'; END IF;"
     " IF n > 0 THEN q := q || ' true'; END IF; EXECUTE q", True),
    (f"{ORDERS} IF n > 0 THEN q := q || ', made_later'; END IF; EXECUTE q", False),
    (f"{ORDERS} EXECUTE q || ' WHERE true AND ' || t", False),
    (f"{ORDERS} EXECUTE q || ' WHERE \'\'' || t || '\'\' = \'\'\'\''", False),
    (f"{ORDERS} EXECUTE q || ' ORDER BY ' || n", False),
    (f"{ORDERS} EXECUTE q || format(' LIMIT %s', n::regclass)", False),
    (f"{ORDERS} EXECUTE format('%s WHERE %L::int[] IS NULL', q, t)", True),
    (f"{ORDERS} EXECUTE format('%s WHERE %L::regclass[] IS NULL', q, t)", False),
    ("""EXECUTE format('SELECT %s AS "UserId" FROM "Orders"', n)""", True),
    ("""EXECUTE format('SELECT %s "UserId" FROM "Orders"', n)""", False),
    (f"{ORDERS} EXECUTE format('%s, %I', q, 'note' || t)", True),
    (f"{ORDERS} EXECUTE format('%s, %I', q, t)", False),
    (f"{ORDERS} EXECUTE format('%s, %I', q, 'none' || t)", False),
    (f"{ORDERS} EXECUTE format('%s, notes WHERE %I IS NULL', q, 'note' || t)", False),
    ("""result := 'TABLE "Orders"'; EXECUTE result""", False),
    ("""short := 'TABLE "Orders"'; EXECUTE short""", False),
]


def test_text_is_rewritten_only_if_all_its_uses_are_proven(db):
    db.run(SHOP + "CREATE PROCEDURE edit(INOUT q text) LANGUAGE sql AS 'SELECT lower(q)'")
    for number, (body, _) in enumerate(LOOK_ALIKES):
        db.run(f"CREATE FUNCTION f{number}(t text, n int, OUT result text) LANGUAGE plpgsql "
               f"AS $$ DECLARE q text; short varchar(14); BEGIN {body}; END $$")
    db.run("SELECT naming.apply(accept => '{unproven_routine}')")
    refused = {routine for _, routine, _ in routine_findings(db)}
    sources = dict(db.run("SELECT proname, prosrc FROM pg_proc WHERE proname ~ '^f[0-9]+$'"))
    wrong = [body for number, (body, is_proven) in enumerate(LOOK_ALIKES)
             if (f"public.f{number}(text,integer)" in refused) == is_proven
             or ('"Orders"' in sources[f"f{number}"]) == is_proven]
    assert wrong == []
