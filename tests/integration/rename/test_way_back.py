"""What blocks finish and undo: only what is new since the run, what the run accepted, and a failed proof."""

import pytest

from support.renaming import apply, refusal, undo

KEEP = "SELECT naming.apply(keep_old_names => true)"
SHOP = '''CREATE TABLE "Orders" ("OrderId" int, "NetTotal" int);
          CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql
              AS $$ BEGIN PERFORM pg_notify(TG_ARGV[0], '') FROM gone; RETURN NEW; END $$;
          CREATE TRIGGER tell AFTER INSERT ON "Orders" FOR EACH ROW EXECUTE FUNCTION tell('orders');
          CREATE FUNCTION total() RETURNS bigint LANGUAGE sql AS 'SELECT sum("NetTotal") FROM "Orders"';
          CREATE VIEW report AS SELECT NULL::jsonb AS line;'''
COMPUTED = "CREATE FUNCTION run(q text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN EXECUTE q; END $$"


def apply_as(release, db):
    """A run of 0.1.0 differs in that it recorded no definitions."""
    apply(db)
    if release == "0.1.0":
        db.run("DELETE FROM naming.run_change WHERE aspect = 'definitions'")


def reported(db, code):
    return db.run("SELECT severity, object FROM naming.last_findings() WHERE code = %s", code)


@pytest.mark.parametrize("release", ["0.1.0", "present"])
def test_what_was_there_before_the_run_only_gives_a_warning(db, server, release):
    db.run(SHOP)
    before = db.schema_dump()
    apply_as(release, db)
    with server.database(extension=False) as copy:
        copy.psql(db.tool("pg_dump"))
        assert apply(db, style="camel") == 2
        db.run("CREATE TABLE unrelated ()")
        undo(db)
        db.run("DROP TABLE unrelated")
        for database in db, copy:
            assert undo(database) == 1
            assert reported(database, "unproven_routine") == [("warning", "public.tell()")]
            assert database.schema_dump() == before


@pytest.mark.parametrize("release", ["0.1.0", "present"])
@pytest.mark.parametrize("change, blocker", [
    (COMPUTED, "public.run(text)"),
    ("CREATE TRIGGER again AFTER DELETE ON orders EXECUTE FUNCTION tell('net_total')", "public.tell()"),
    ("CREATE OR REPLACE VIEW report AS SELECT to_jsonb(o) AS line FROM orders o", "public.report"),
    ("ALTER TABLE orders ADD CONSTRAINT keyed CHECK (to_jsonb(orders)::text ~ 'net')", "public.orders.keyed"),
])
def test_what_is_new_or_changed_still_blocks(db, release, change, blocker):
    db.run(SHOP)
    apply_as(release, db)
    db.run(change)
    assert {holder for _, holder in refusal(db, "SELECT naming.undo()")} == {blocker}


def test_only_the_object_that_was_accepted_must_be_accepted_again(db):
    db.run(f"{SHOP} {COMPUTED}")
    db.run("SELECT naming.apply(accept => '{unproven_routine:run}')")
    assert refusal(db, "SELECT naming.undo()") == [("unproven_routine", "public.run(text)")]
    assert db.value("SELECT naming.undo(accept => '{unproven_routine:run}')") == 1


@pytest.mark.parametrize("release", ["0.1.0", "present"])
@pytest.mark.parametrize("forged", ["'SELECT 666::bigint'", "new_body"])
def test_a_forged_earlier_body_is_not_excused(db, new_role, release, forged):
    owner = new_role()
    db.run(f"{SHOP} ALTER DATABASE {db.name} OWNER TO {owner}")
    apply_as(release, db)
    db.session(owner).run(f"UPDATE naming.run_body SET old_body = {forged}")
    assert refusal(db, "SELECT naming.undo()") == [("unproven_routine", "public.total()")]


def test_a_command_that_0_1_0_left_with_an_old_name_does_not_block_finish(db):
    # Made in the run's own transaction, the routine looks no newer than the run.
    db.run(f"""BEGIN; {SHOP} {KEEP};
               CREATE FUNCTION share() RETURNS void LANGUAGE sql AS 'LOCK "Orders"';
               DELETE FROM naming.run_change WHERE aspect = 'definitions'; COMMIT""")
    assert db.value("SELECT naming.finish()") == 1
    assert reported(db, "stand_in_in_use") == [("warning", 'public."Orders"')]


def later_routine(db, body):
    db.run(f"""CREATE TYPE "Rank" AS ENUM ('a'); CREATE TABLE items ("ItemId" int); {SHOP}
               CREATE FUNCTION "One"() RETURNS int RETURN 1; {KEEP}; SET check_function_bodies = off;
               CREATE FUNCTION late(q text) RETURNS void LANGUAGE plpgsql AS $$ {body} END $$""")


@pytest.mark.parametrize("body, stand_in", [
    ('BEGIN PERFORM FROM orders NATURAL LEFT JOIN ("Orders" CROSS JOIN items) j;', 'public."Orders"'),
    ('DECLARE r "Rank"[]; BEGIN', 'public."Rank"'),
    ('DECLARE n "Orders"."NetTotal"%TYPE; BEGIN', 'public."Orders"'),
    ("""BEGIN PERFORM CAST('a' AS "Rank");""", 'public."Rank"'),
    ("""BEGIN PERFORM '"Orders"'::regclass;""", 'public."Orders"'),
    ("""BEGIN EXECUTE 'SELECT "One"()';""", 'public."One"()'),
    ('BEGIN LOCK "Orders";', 'public."Orders"'),
    ('BEGIN PERFORM "ItemId" FROM items;', "public_old_names.items"),
    ('BEGIN INSERT INTO made_by_the_client SELECT 1 FROM "Orders";', 'public."Orders"'),
])
def test_finish_refuses_a_body_that_needs_a_stand_in(db, body, stand_in):
    later_routine(db, body)
    assert refusal(db, "SELECT naming.finish()") == [("stand_in_in_use", stand_in)]


@pytest.mark.parametrize("body, findings", [
    ('BEGIN PERFORM * FROM (WITH "Orders" AS (SELECT) TABLE "Orders") s;', []),
    ("BEGIN PERFORM count(*) FROM items;", []),
    ("""BEGIN EXECUTE 'DELETE FROM "Orders" WHERE ' || q;""", [("warning", 'public."Orders"')]),
])
def test_finish_lets_other_bodies_be(db, body, findings):
    later_routine(db, body)
    db.run(f"ALTER DATABASE {db.name} SET search_path = public_old_names, public")
    assert db.value("SELECT naming.finish()") == 1
    assert reported(db, "stand_in_in_use") == findings


ARGUMENTS = """CREATE TABLE items (tags text[]);
    CREATE FUNCTION counted() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      EXECUTE 'SELECT FROM ' || TG_TABLE_NAME || ' WHERE ' || TG_ARGV[0] || ' IS NULL';
      RAISE NOTICE '%', TG_ARGV[1];
      RETURN NEW;
    END $$;
    CREATE TRIGGER t BEFORE INSERT ON items FOR EACH ROW EXECUTE FUNCTION counted('tags', '"Tags"')"""


@pytest.mark.parametrize("forged", [False, True])
def test_undo_restores_the_arguments_of_a_function_that_cannot_be_analysed(db, forged):
    def arguments():
        return db.value("SELECT substring(pg_get_triggerdef(oid) FROM '\\(.*') FROM pg_trigger "
                        "WHERE tgnargs = 2")

    db.run(ARGUMENTS)
    before = arguments()
    db.run("SELECT naming.apply(%s, '{unproven_routine}')", {"naming": {"style": "pascal"}})
    after = arguments()
    assert after == """('"Tags"', '"Tags"')"""
    if forged:
        db.run("UPDATE naming.run_change SET old_value = old_value || ' OR true' WHERE aspect = 'spelling'")
    db.run("SELECT naming.undo(accept => '{unproven_routine}')")
    assert arguments() == (after if forged else before)
