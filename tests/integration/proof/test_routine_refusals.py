"""The ways past a refusal, what a rewrite keeps, and what the proof must never do."""

import threading

import psycopg2
import pytest

from support.bodies import SHOP, bodies, probe, routine_findings
from support.renaming import apply, findings, refusal, undo
from support.servers import wait_until

COMPUTED = '''CREATE FUNCTION "Count"(t text) RETURNS bigint LANGUAGE plpgsql AS $$
    DECLARE n bigint;
    BEGIN
      EXECUTE format('SELECT count(*) FROM %I', t) INTO n;
      RETURN n + (SELECT sum("NetTotal") FROM "Orders");
    END $$'''
COUNT = 'public."Count"(text)'
ACCEPT = ["unproven_routine"]


@pytest.fixture
def shop(db):
    db.run(SHOP)
    return db


def test_all_refusals_come_in_one_pass(shop):
    shop.run(COMPUTED)
    shop.run('''CREATE LANGUAGE other HANDLER plpgsql_call_handler;
        CREATE FUNCTION foreign_one() RETURNS int LANGUAGE other AS $$ return row['NetTotal'] $$;
        CREATE FUNCTION foreign_two() RETURNS int LANGUAGE other AS $$ return row['NetTotals'] $$;
        CREATE FUNCTION revived() RETURNS void LANGUAGE plpgsql AS $$ BEGIN DELETE FROM orders; END $$''')
    without_proof = [COUNT, "public.foreign_one()"]
    assert [routine for severity, _, routine in findings(shop) if severity == "error"] == without_proof
    assert refusal(shop, "SELECT naming.apply()") == [
        ("unproven_routine", routine) for routine in [*without_proof, "public.revived()"]]


def test_accepted_routine_gets_the_proven_rewrites_and_must_be_accepted_again(shop):
    shop.run(COMPUTED)
    written = bodies(shop)
    shop.run("SELECT naming.apply(accept => %s)", [f"unproven_routine:{COUNT}"])
    assert routine_findings(shop) == [
        ("warning", COUNT, "line 4 executes SQL that is put together when it runs")]
    assert shop.session().value("SELECT public.count('users'::text)") == 433
    assert refusal(shop, "SELECT naming.undo()") == [("unproven_routine", "public.count(text)")]
    shop.run("SELECT naming.undo(accept => %s)", ACCEPT)
    assert bodies(shop) == written


PICK = """CREATE FUNCTION pick() RETURNS bigint LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO picked SELECT "UserId" FROM "Users";
    RETURN (SELECT count(*) FROM "Orders"); END $$"""
PICKED = "CREATE TEMP TABLE picked (n int)"


def test_a_statement_on_the_applications_temporary_table_is_refused_until_accepted(shop):
    shop.run(PICK)
    written = bodies(shop)
    assert shop.session().value(f"{PICKED}; SELECT pick()") == 3
    assert findings(shop) == [("error", "unproven_routine", "public.pick()")]
    assert refusal(shop, "SELECT naming.apply()") == [("unproven_routine", "public.pick()")]
    shop.run("SELECT naming.apply(accept => '{unproven_routine:public.pick()}')")
    (body,) = bodies(shop).values()
    assert 'SELECT "UserId" FROM "Users"' in body and "FROM orders" in body
    shop.run("SELECT naming.undo(accept => %s)", ACCEPT)
    assert bodies(shop) == written


def test_it_is_proven_if_the_caller_makes_that_table_first(shop):
    shop.run(f"{PICK}; {PICKED}")
    apply(shop)
    assert routine_findings(shop) == []
    assert shop.session().value(f"{PICKED}; SELECT pick()") == 3


def test_supplied_body(shop):
    shop.run(COMPUTED)
    written = bodies(shop)
    stale = {COUNT: 'BEGIN RETURN (SELECT count(*) FROM "Orders"); END'}
    assert refusal(shop, "SELECT naming.apply(bodies => %s)", stale) == [("unproven_routine", COUNT)]
    shop.run("SELECT naming.apply(bodies => %s)", {COUNT: "BEGIN RETURN (SELECT count(*) FROM orders); END"})
    assert shop.value("SELECT public.count('x'::text)") == 3
    assert refusal(shop, "SELECT naming.undo()") == [("unproven_routine", "public.count(text)")]
    shop.run("SELECT naming.undo(accept => %s)", ACCEPT)
    assert bodies(shop) == written


def test_rewrite_keeps_everything_but_the_body(shop, new_role):
    owner, user = new_role(), new_role()
    shop.run(f'''CREATE FUNCTION total(VARIADIC "Ids" int[] = '{{1}}') RETURNS SETOF int LANGUAGE sql
            STABLE STRICT LEAKPROOF SECURITY DEFINER PARALLEL SAFE COST 7 ROWS 3 SET work_mem = '9MB'
            AS $$ SELECT "NetTotal" FROM "Orders" WHERE '$body$ $function$' <> '' $$;
        ALTER FUNCTION total OWNER TO {owner};
        ALTER FUNCTION total DEPENDS ON EXTENSION plpgsql;
        REVOKE ALL ON FUNCTION total FROM PUBLIC;
        GRANT EXECUTE ON FUNCTION total TO {user};
        COMMENT ON FUNCTION total IS 'kept' ''')
    described = """SELECT to_jsonb(p) - 'prosrc' - 'proargdefaults', pg_get_function_arguments(oid),
                          obj_description(oid),
                          ARRAY(SELECT refobjid FROM pg_depend WHERE objid = p.oid ORDER BY 1)
                   FROM pg_proc p WHERE proname = 'total'"""
    before = shop.run(described)
    apply(shop)
    assert shop.run(described) == before
    assert shop.value("SELECT prosrc FROM pg_proc WHERE proname = 'total'").startswith(" SELECT net_t")


def test_body_of_another_owner(server, db, new_role):
    owner = new_role()
    db.run(f"ALTER DATABASE {db.name} OWNER TO {owner}; GRANT CREATE ON SCHEMA public TO {owner}")
    mine = db.session(owner)
    mine.run(SHOP)
    db.run('''CREATE FUNCTION changes() RETURNS bigint LANGUAGE sql AS $$ SELECT count(*) FROM "Orders" $$;
              CREATE FUNCTION stays(user_id int) RETURNS int LANGUAGE plpgsql
                  AS $$ BEGIN RETURN user_id; END $$''')
    assert ("error", "not_owner", "public.changes()") in findings(mine)
    assert refusal(mine, "SELECT naming.apply()") == [("not_owner", "public.changes()")]
    db.run("DROP FUNCTION changes")
    assert apply(mine) is not None


def test_routines_that_come_to_share_a_body_get_their_own_back(shop):
    for name, table in ("bare", '"Orders"'), ("escaped", 'U&"Orders"'), ("again", '"Orders"'):
        shop.run(f"CREATE FUNCTION {name}() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM {table}'")
    written = bodies(shop)
    apply(shop)
    assert shop.value("SELECT count(DISTINCT new_body) FROM naming.run_body") == 1
    undo(shop)
    assert bodies(shop) == written


def test_undo_proves_a_stored_body_before_it_restores_it(shop):
    shop.run("""CREATE FUNCTION probe() RETURNS int LANGUAGE sql AS 'SELECT max("NetTotal") FROM "Orders"'""")
    apply(shop)
    shop.run("UPDATE naming.run_body SET old_body = replace(old_body, 'NetTotal', 'UserId')")
    assert refusal(shop, "SELECT naming.undo()") == [("unproven_routine", "public.probe()")]
    assert probe(shop) == 400


@pytest.mark.parametrize("pinned, loose", [
    ('public."Orders"', '"Orders"'),
    ("pg_catalog.max", "max"),
    ("OPERATOR(pg_catalog.+)", "+"),
    ("::integer", "::int4"),
    ("::pg_catalog.int2", "::int2"),
    ('"Orders"."NetTotal") FROM public."Orders"', 'public."NetTotal") FROM "Orders" public'),
])
def test_history_cannot_take_a_schema_out_of_a_superusers_routine(shop, new_role, pinned, loose):
    owner = new_role()
    shop.run(f'''ALTER DATABASE {shop.name} OWNER TO {owner};
        CREATE FUNCTION probe() RETURNS int LANGUAGE sql SECURITY DEFINER AS $$
        SELECT '1'::integer::pg_catalog.int2 OPERATOR(pg_catalog.+)
            (SELECT pg_catalog.max("Orders"."NetTotal") FROM public."Orders") $$''')
    written = bodies(shop)
    apply(shop)
    shop.session(owner).run("UPDATE naming.run_body SET old_body = replace(old_body, %s, %s)", pinned, loose)
    assert refusal(shop, "SELECT naming.undo()") == [("unproven_routine", "public.probe()")]
    assert "to the search_path" in routine_findings(shop)[0][2]
    shop.run("SELECT naming.undo(accept => %s)", ACCEPT)
    assert bodies(shop) == written


def test_history_cannot_plant_code_in_a_superusers_routine(shop, new_role):
    owner = new_role()
    shop.run(f"ALTER DATABASE {shop.name} OWNER TO {owner}")
    shop.run(COMPUTED)
    shop.run("SELECT naming.apply(accept => %s)", ACCEPT)
    shop.session(owner).run(
        "UPDATE naming.run_body SET old_body = replace(old_body, 'RETURN n +', 'RETURN 666 +')")
    shop.run("SELECT naming.undo(accept => %s)", ACCEPT)
    assert any("is not restored" in message for _, _, message in routine_findings(shop))
    assert shop.value('''SELECT "Count"('Users')''') == 433


@pytest.mark.parametrize("routine", [
    '''f() RETURNS int LANGUAGE sql AS $$ SELECT "UserId" FROM "Orders" WHERE '{1}'::watched[] IS NULL $$''',
    '''f() RETURNS int LANGUAGE plpgsql AS $$
         BEGIN RETURN ('(1)'::boxed).n + (SELECT 1 FROM "Orders"); END $$''',
    '''f(a watched[] = '{1}') RETURNS int LANGUAGE sql AS $$ SELECT "UserId" FROM "Orders" $$'''])
def test_analysis_runs_no_domain_check(shop, new_role, routine):
    shop.run(f'''CREATE SEQUENCE calls;
        CREATE DOMAIN watched AS int CHECK (nextval('public.calls') > 0);
        CREATE TYPE boxed AS (n watched);
        CREATE FUNCTION {routine};
        ALTER FUNCTION f OWNER TO {new_role()}''')
    calls = shop.value("SELECT nextval('calls')")
    with pytest.raises(psycopg2.Error, match='would run function "nextval"'):
        apply(shop)
    assert shop.value("SELECT nextval('calls')") == calls + 1


def test_plan_fires_no_event_trigger_and_leaves_nothing(shop):
    shop.run('''CREATE SEQUENCE calls;
        CREATE FUNCTION probe() RETURNS text LANGUAGE plpgsql AS $$ BEGIN
          CREATE TEMP TABLE t AS SELECT "UserId" FROM "Orders";
          RETURN (SELECT max("UserId") FROM t); END $$;
        CREATE FUNCTION count_call() RETURNS event_trigger LANGUAGE plpgsql
            AS $$ BEGIN PERFORM nextval('calls'); END $$;
        CREATE EVENT TRIGGER counted ON ddl_command_start EXECUTE FUNCTION count_call()''')
    objects = """SELECT (SELECT count(*) FROM pg_proc), (SELECT count(*) FROM pg_class), count(*)
                 FROM pg_namespace"""
    before = shop.run(objects)
    shop.run("BEGIN")
    assert shop.column("SELECT object FROM naming.plan() WHERE kind = 'body'") == ["public.probe()"]
    assert shop.run(objects) == before
    assert shop.column("""SELECT mode FROM pg_locks WHERE pid = pg_backend_pid()
                          AND relation = '"Orders"'::regclass AND mode <> 'AccessShareLock'""") == []
    shop.run("COMMIT")
    assert shop.value("SELECT nextval('calls')") == 1


def test_callers_path_and_temporary_tables_do_not_matter(shop):
    shop.run('''CREATE FUNCTION probe() RETURNS text LANGUAGE sql
                    AS $$ SELECT sum("NetTotal")::text FROM "Orders" $$;
                CREATE TEMP TABLE "Orders" ("NetTotal" int);
                SET search_path = nowhere''')
    apply(shop)
    assert probe(shop.session()) == "430"


def test_cancelling_the_proof_changes_nothing(shop):
    # The analysis of the second routine waits for a table that is not renamed.
    shop.run('''CREATE FUNCTION a() RETURNS bigint LANGUAGE sql AS $$ SELECT count(*) FROM "Orders" $$;
        CREATE FUNCTION b() RETURNS bigint LANGUAGE plpgsql
            AS $$ BEGIN RETURN (SELECT count(*) FROM notes); END $$''')
    before, pid = shop.schema_dump(), shop.value("SELECT pg_backend_pid()")
    holder, watcher = shop.session(), shop.session()
    holder.run("BEGIN; LOCK notes")

    def cancel():
        wait_until(lambda: watcher.value("SELECT cardinality(pg_blocking_pids(%s))", pid))
        watcher.run("SELECT pg_cancel_backend(%s)", pid)

    canceller = threading.Thread(target=cancel)
    canceller.start()
    with pytest.raises(psycopg2.errors.QueryCanceled):
        shop.run("SELECT naming.apply(lock_timeout => '10min', timeout => '10min')")
    canceller.join()
    holder.run("ROLLBACK")
    assert shop.schema_dump() == before
    assert apply(shop) is not None
    assert shop.value("SELECT a() + b()") == 5
    undo(shop)


def test_rows_as_data_in_stored_trees(shop):
    shop.run('''CREATE VIEW as_json AS SELECT to_jsonb(o) FROM "Orders" o;
        CREATE MATERIALIZED VIEW nested AS SELECT json_agg(t) FROM (SELECT "Home" FROM "Users") t;
        CREATE VIEW own_keys AS SELECT json_agg(t) FROM (SELECT "UserId" FROM "Users") t;
        CREATE VIEW unchanged AS SELECT to_jsonb(n), o::text FROM notes n, "Orders" o;
        CREATE VIEW as_xml AS SELECT table_to_xml('"Users"', true, true, '');
        CREATE FUNCTION atomic() RETURNS json BEGIN ATOMIC SELECT row_to_json(u) FROM "Users" u; END;
        CREATE EXTENSION hstore;
        CREATE TABLE places (at "Address" CONSTRAINT zip CHECK (to_json(at) ->> 'ZipCode' <> ''),
                             blank jsonb DEFAULT to_jsonb(ROW('', '')::"Address"),
                             pairs hstore GENERATED ALWAYS AS (hstore(at)) STORED);
        CREATE INDEX by_city ON places ((hstore(at) -> 'CityName'));
        CREATE POLICY own ON "Orders" USING (to_jsonb("Orders") @> '{"UserId": 1}')''')
    holders = ['public."Orders".own', "public.as_json", "public.as_xml", "public.atomic()", "public.by_city",
               "public.nested", "public.places.blank", "public.places.pairs", "public.places.zip"]
    writer = shop.session()
    writer.run('BEGIN; LOCK "Orders", "Users", places IN ROW EXCLUSIVE MODE')
    assert findings(shop) == [("error", "row_as_data", holder) for holder in holders]
    writer.run("ROLLBACK")
    keys = shop.value("SELECT json_agg::text FROM own_keys")
    shop.run("SELECT naming.apply(accept => '{row_as_data}')")
    assert shop.value("SELECT json_agg::text FROM own_keys") == keys


LOST_COLUMN = '''PERFORM (SELECT "UserId" FROM stage) FROM "Orders"'''


@pytest.mark.parametrize("code, cause", [
    (f'''CREATE TEMP TABLE stage (k int); COMMIT; ALTER TABLE stage ADD "UserId" int; CALL give_up();
         {LOST_COLUMN}''', 'may lack the column "UserId"'),
    ('''CREATE TEMP TABLE notes (k int) ON COMMIT DROP; COMMIT;
        PERFORM (SELECT "UserId" FROM notes) FROM "Orders"''', 'is proven without the column "user_id"')],
    ids=["rollback in a callee", "commit that drops a table"])
def test_the_end_of_a_transaction_can_change_a_table(shop, code, cause):
    shop.run(f'''CREATE PROCEDURE give_up() LANGUAGE plpgsql AS $$BEGIN ROLLBACK; END$$;
                 CREATE PROCEDURE load() LANGUAGE plpgsql AS $$BEGIN {code}; END$$''')
    with pytest.raises(psycopg2.Error) as refused:
        apply(shop)
    assert cause in refused.value.diag.message_detail


@pytest.mark.parametrize("code, cause", [
    ('''CREATE TEMP TABLE stage AS SELECT "State" FROM "Orders"; ALTER TABLE stage ALTER "State" TYPE text''',
     "has a command that may convert"),
    ('''EXECUTE 'EXECUTE show((SELECT max("State") FROM "Orders"))' ''', "has a command that may convert"),
    ("CREATE TRIGGER seen BEFORE INSERT ON notes FOR EACH ROW EXECUTE FUNCTION skip()",
     "the trigger's function is not proven for that table")], ids=["new type", "argument", "trigger"])
def test_a_command_can_let_a_label_out(shop, code, cause):
    shop.run(f'''CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN NULL; END$$;
                 CREATE PROCEDURE load() LANGUAGE plpgsql AS $$BEGIN {code}; END$$''')
    with pytest.raises(psycopg2.Error) as refused:
        shop.run("SELECT naming.rename(%s, 'Settled')", '"OrderState"."Paid"')
    assert cause in refused.value.diag.message_detail
