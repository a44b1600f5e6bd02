"""naming.translate. Each rewritten statement is also run, and must give what the old one gave."""

import contextlib
import os

import psycopg2
import pytest

from support.bodies import SCHEMAS, rolled_back
from support.servers import CASES
from support.tangles import tangled_query

SCHEMA = '''
CREATE TYPE "State" AS ENUM ('New', 'Paid');
CREATE TYPE "Address" AS ("ZipCode" text);
CREATE TABLE "Users" ("Id" int PRIMARY KEY, gone int, "FullName" text, "Home" "Address");
ALTER TABLE "Users" DROP gone;
CREATE TABLE "Orders" ("Id" serial CONSTRAINT "PK_Orders" PRIMARY KEY, "UserId" int, "NetTotal" int,
                       "State" "State" DEFAULT 'New');
CREATE TABLE notes ("NoteId" int, body text);
CREATE SCHEMA "Sales" CREATE TABLE leads (n int);
CREATE TABLE plain (a int, b int);
CREATE SCHEMA other CREATE TABLE plain ("A" int) CREATE TABLE extra ("X" int);
CREATE FUNCTION as_json(anyelement) RETURNS jsonb LANGUAGE sql AS 'SELECT to_jsonb($1)';
CREATE FUNCTION opened() RETURNS refcursor LANGUAGE plpgsql
    AS 'DECLARE c refcursor; BEGIN OPEN c FOR SELECT "Id" FROM "Orders"; RETURN c; END';
CREATE FUNCTION "BigOrders"(int) RETURNS SETOF "Orders" LANGUAGE sql
    AS 'SELECT * FROM "Orders" WHERE "NetTotal" > $1';
CREATE FUNCTION "Twice"(int) RETURNS int LANGUAGE sql AS 'SELECT 2 * $1';
CREATE FUNCTION rows_of(name text) RETURNS regclass LANGUAGE sql AS 'SELECT to_regclass(name)';
CREATE FUNCTION refused() RETURNS text LANGUAGE sql AS $$ SELECT to_jsonb(o) ->> 'UserId' FROM "Orders" o $$;
INSERT INTO "Users" VALUES (1, 'Ann', ROW('1')), (2, 'Bob', NULL);
INSERT INTO "Orders" ("UserId", "NetTotal") VALUES (1, 10), (1, 30);
INSERT INTO notes VALUES (1, 'x');
INSERT INTO plain VALUES (1, 2);
'''
SNAKE = {"naming": {"style": "snake"}}


@pytest.fixture(scope="module")
def shop(server):
    with server.database() as db:
        db.run(SCHEMA)
        yield db


def translate(db, statements, settings=SNAKE, **options):
    named = "".join(f", {name} => %s" for name in options)
    rows = db.column(f"SELECT to_json(t) FROM naming.translate(%s::text[], %s{named}) t",
                     list(statements), settings, *options.values())
    assert [row["ordinal"] for row in rows] == list(range(1, len(statements) + 1))
    for statement, row in zip(statements, rows):
        edited = statement.encode()
        for edit in reversed(row["edits"]):
            edited = edited[:edit["start"]] + edit["text"].encode() + edited[edit["end"]:]
        assert edited.decode() == (statement if row["translated"] is None else row["translated"])
    return rows


def one_off(*pairs, **run):
    return {"run": {"renames": [{"old": old, "new": new} for old, new in pairs], **run}}


@contextlib.contextmanager
def renamed(db, settings=SNAKE, keep_old_names=False):
    with rolled_back(db):
        yield db.value("SELECT naming.apply(%s, '{unproven_routine}', keep_old_names => %s)",
                       settings, keep_old_names)


def result_of(db, statement):
    with db.connection.cursor() as cursor:
        cursor.execute("SAVEPOINT one")
        cursor.execute(statement)
        result = cursor.description and ([column.name for column in cursor.description], cursor.fetchall())
        cursor.execute("ROLLBACK TO one")
        return result


REWRITES = {
    'SELECT "NetTotal" /* é "Id" */ FROM  "Orders"\r\n WHERE "UserId" = 1; -- "Id"':
        'SELECT net_total AS "NetTotal" /* é "Id" */ FROM  orders\r\n WHERE user_id = 1; -- "Id"',
    'SELECT "Id" AS n, sum("NetTotal") FROM "Orders" GROUP BY "Id" ORDER BY "Id"':
        "SELECT id AS n, sum(net_total) FROM orders GROUP BY id ORDER BY id",
    "SELECT*FROM notes": 'SELECT note_id AS "NoteId", body FROM notes',
    "TABLE notes": 'SELECT note_id AS "NoteId", body FROM notes',
    "SELECT n.* FROM notes n": 'SELECT n.note_id AS "NoteId", n.body FROM notes n',
    'SELECT o.* FROM "Orders" o': None,
    "SELECT * FROM notes, plain": 'SELECT notes.note_id AS "NoteId", notes.body, plain.a, plain.b '
                                  "FROM notes, plain",
    "DELETE FROM notes RETURNING *": 'DELETE FROM notes RETURNING note_id AS "NoteId", body',
    'SELECT "Twice"(1)': 'SELECT twice(1) AS "Twice"',
    'SELECT row_to_json(t) FROM (SELECT "Id" FROM "Users") t WHERE t."Id" > 1':
        'SELECT row_to_json(t) FROM (SELECT id AS "Id" FROM users) t WHERE t."Id" > 1',
    "SELECT to_jsonb(n) FROM notes n":
        'SELECT to_jsonb((SELECT old_keys FROM (SELECT n.note_id AS "NoteId", n.body) old_keys)) '
        "FROM notes n",
    '''SELECT '"Orders"'::regclass::oid''': "SELECT 'orders'::regclass::oid",
    'TRUNCATE "Orders"; LOCK notes, "Users"': "TRUNCATE orders; LOCK notes, users",
    'SELECT * FROM "Orders" JOIN "Users" USING ("Id") ORDER BY "Id"': None,
    'SELECT * FROM "Orders" FULL JOIN "Users" USING ("Id") ORDER BY 1': None,
    'SELECT o."Id" FROM "Orders" o JOIN "Users" u ON u."Id" = o."UserId" ORDER BY "Id" DESC': None,
    'SELECT DISTINCT ON ("Id") o."Id" FROM "Orders" o, "Users"': None,
    '(SELECT "Id" FROM "Orders") UNION SELECT "Id" + 5::int8 FROM "Users" ORDER BY "Id"': None,
    'SELECT ("Id")::text, CAST("UserId" AS int), (SELECT "FullName" FROM "Users" LIMIT 1), '
    'CASE WHEN "Id" IS DISTINCT FROM 1 THEN 0 ELSE "NetTotal" END FROM "Orders"': None,
    '''SELECT 'New'::"State", ("Home")."ZipCode", ("Home").*, "Users" FROM "Users"''': None,
    'SELECT * FROM "BigOrders"(20)': None,
    'SELECT * FROM "Twice"(20)': None,
    'SELECT ("BigOrders"(20)).*': None,
    'WITH w AS (UPDATE "Orders" SET "NetTotal" = 1 RETURNING *) SELECT * FROM w': None,
    'UPDATE "Orders" o SET "NetTotal" = 0 FROM "Users" u WHERE u."Id" = "UserId" RETURNING *': None,
    'INSERT INTO "Orders" ("Id", "UserId") VALUES (1, 2) ON CONFLICT ON CONSTRAINT "PK_Orders" '
    'DO UPDATE SET "UserId" = excluded."UserId" RETURNING "Id", "UserId"': None,
    'SELECT json_agg(t) FROM (SELECT * FROM "Orders" ORDER BY "Id") t': None,
    'WITH w AS (SELECT "Id", "UserId" FROM "Orders") SELECT "Id", to_json(w) FROM w ORDER BY "UserId", 1':
        None,
    'WITH RECURSIVE w AS (SELECT "Id" FROM "Users" UNION SELECT "Id" + 1 FROM w WHERE "Id" < 3) '
    "SELECT json_agg(w) FROM w": None,
    'SELECT u."Id", json_agg(o ORDER BY o."Id") FROM "Users" u LEFT JOIN "Orders" o ON o."UserId" = u."Id" '
    "GROUP BY 1 ORDER BY 1": None,
    '''SELECT json_build_object('o', o.*), to_jsonb(o) ->> 'UserId' FROM "Orders" o''': None,
    "SELECT jsonb_agg(DISTINCT n) FROM notes n": None,
    'SELECT to_jsonb(o), count(*) FROM "Orders" o GROUP BY o."Id" ORDER BY o."Id"': None,
    'SELECT json_agg(o ORDER BY "Id") FROM "Orders" o GROUP BY ROLLUP ("UserId") ORDER BY "UserId"': None,
    'SELECT json_agg(t) FROM (SELECT "UserId", count(*) FROM "Orders" GROUP BY "UserId") t':
        'SELECT json_agg(t) FROM (SELECT user_id AS "UserId", count(*) FROM orders GROUP BY user_id) t',
    'SELECT as_json(t) FROM (SELECT "Id" FROM "Users") t':
        'SELECT as_json(t) FROM (SELECT id AS "Id" FROM users) t',
    "SELECT to_json(r) FROM (SELECT t AS r FROM (SELECT a FROM plain) t "
    'UNION ALL SELECT t FROM (SELECT "Id" FROM "Users") t) both_kinds': None,
    'SELECT array_to_json(array_agg("Orders")) FROM "Orders"': None,
    'SELECT (SELECT row_to_json(o)) FROM "BigOrders"(0) o': None,
    '''SELECT setval(pg_get_serial_sequence('"Orders"', 'Id'), 7), nextval('"Orders_Id_seq"')''': None,
    '''SELECT to_regclass('"Orders"') IS NULL''': None,
    'CREATE TEMP TABLE picked AS SELECT "Id" FROM "Orders"; INSERT INTO picked ("Id") VALUES (9); '
    'SELECT p."Id", "UserId" FROM picked p LEFT JOIN "Orders" o ON o."Id" = p."Id" ORDER BY 1': None,
    'CREATE TEMP TABLE copied (LIKE notes); SELECT "NoteId" FROM copied': None,
    'DECLARE c CURSOR FOR SELECT "Id" FROM "Orders"; FETCH c': None,
    'DROP TABLE IF EXISTS "Users"': None,
}


def test_rewritten_statements_give_the_same_names_and_rows(shop):
    rows = dict(zip(REWRITES, translate(shop, REWRITES)))
    assert {old: row["reason"] for old, row in rows.items() if row["verdict"] != "rewritable"} == {}
    assert {old: rows[old]["translated"] for old, new in REWRITES.items() if new} == \
        {old: new for old, new in REWRITES.items() if new}
    with rolled_back(shop):
        before = {old: result_of(shop, old) for old in rows}
    with renamed(shop):
        assert {old: result_of(shop, row["translated"]) for old, row in rows.items()} == before


@pytest.mark.parametrize("result_names", ["old", "new"])
def test_tangled_queries_give_the_same_rows(db, result_names):
    """NAMING_TANGLES is the number of random queries."""
    db.run((SCHEMAS / "tangled_names.sql").read_text())
    queries = (CASES / "tangled_statements.sql").read_text().splitlines()[1:]
    queries += [tangled_query(f"client {n}") for n in range(int(os.environ.get("NAMING_TANGLES", 60)))]
    if result_names == "old":
        queries += [f"WITH answer AS ({query}) SELECT to_json(answer)::text FROM answer" for query in queries]
    settings = {"naming": {"exclude": ["Legacy"]}}

    def outcome(statement):
        names, rows = result_of(db, statement) or ([], [])
        return names if result_names == "old" else None, sorted(map(repr, rows))

    before = {}
    for query in queries:
        with contextlib.suppress(psycopg2.Error), rolled_back(db):
            before[query] = outcome(query)
    rows = dict(zip(before, translate(db, before, settings, result_names=result_names, assume_old=True)))
    proven = {query: row["translated"] for query, row in rows.items() if row["translated"]}
    assert len(proven) >= 0.95 * len(before) > 20, [row["reason"] for row in rows.values() if row["reason"]]
    with renamed(db, settings):
        for query, translated in proven.items():
            assert outcome(translated) == before[query], query


def test_a_second_translation_changes_nothing(shop):
    for result_names in ("old", "new"):
        first = [row["translated"] for row in translate(shop, REWRITES, result_names=result_names)
                 if row["translated"] and "DROP" not in row["translated"]]
        second = translate(shop, first, result_names=result_names)
        assert [text for text, row in zip(first, second) if row["verdict"] != "unaffected"] == []


def test_edits_are_as_small_as_the_names(shop):
    (row,) = translate(shop, ['''SELECT 'é', o."Id" FROM "Orders" o WHERE $1 = '"Users"'::regclass::oid'''])
    assert [(edit["end"] - edit["start"], edit["text"]) for edit in row["edits"]] == \
        [(4, 'id AS "Id"'), (8, "orders"), (7, "users")]


def test_result_names_may_follow_and_are_then_listed(shop):
    rows = translate(shop, ['SELECT "Id", to_json(n) FROM "Users", notes n', "TABLE notes",
                            "SELECT to_jsonb(n) ->> 'NoteId' FROM notes n"], result_names="new")
    assert [row["translated"] for row in rows] == \
        ["SELECT id, to_json(n) FROM users, notes n", "TABLE notes", None]
    assert rows[0]["changed_results"] == [{"kind": "key", "old": "NoteId", "new": "note_id"},
                                          {"kind": "column", "old": "Id", "new": "id"}]
    assert (rows[1]["changed_results"][0]["old"], rows[1]["old_client"]) == ("NoteId", "differs")


VERDICTS = {
    "SELECT a FROM plain": ("unaffected", None),
    "SELECT id FROM orders": ("unaffected", None),
    "TRUNCATE orders": ("unaffected", None),
    "BEGIN; SET LOCAL work_mem = '1MB'; COMMIT": ("unaffected", None),
    '''SELECT 'Orders' AS "UserId" ''': ("unaffected", None),
    "INSERT INTO notes VALUES (1, 'Orders')": ("unaffected", None),
    'SELECT 1 FROM "Orders" WHERE $2 IS NULL OR "Id" = $2': ("rewritable", None),
    'INSERT INTO "Orders" ("Id", "UserId") SELECT * FROM unnest($1, $2)': ("rewritable", None),
    'SELECT 1 FROM "Orders" WHERE "Id" IN (SELECT unnest($1)) AND $2 + $3 > 0': ("rewritable", None),
    'SELECT to_jsonb($1) FROM "Orders" WHERE now() > $2 - interval \'1 day\'': ("rewritable", None),
    'UPDATE "Orders" SET "UserId" = v.a FROM (VALUES ($1, $2)) v (a, b) WHERE "Id" = v.b':
        ("rewritable", None),
    'COPY (SELECT "Id" FROM "Orders") TO STDOUT (FORMAT csv, HEADER)': ("rewritable", None),
    'COPY "Orders" ("Id") FROM STDIN': ("rewritable", None),
    'EXPLAIN SELECT "Id" FROM "Orders"': ("rewritable", None),
    "COPY notes TO STDOUT (FORMAT csv, HEADER)": ("unproven", "NoteId"),
    'SELECT "Gone" FROM "Orders"': ("broken", '"Gone" does not exist'),
    'SELECT user_id FROM "Orders"': ("broken", "under the new names"),
    "TRUNCATE nowhere": ("broken", '"nowhere" does not exist'),
    "SELECT nothing($1)": ("broken", "does not exist"),
    "Hello, world": ("broken", "syntax error"),
    "": ("broken", "not a statement"),
    'AND "UserId" = $1': ("unproven", "not a whole statement"),
    "SELECT 1 FROM pg_class WHERE relname = 'Orders'": ("unproven", '"Orders" is renamed'),
    '''SELECT rows_of('"Orders"') IS NULL''': ("unproven", "rows_of"),
    "SELECT nextval($1)": ("unproven", "computed name"),
    'SELECT * FROM json_populate_record(NULL::"Orders", $1)': ("unproven", 'key "Id"'),
    'SELECT to_json("Home") FROM "Users"': ("unproven", 'key "ZipCode"'),
    'DO $$ BEGIN DELETE FROM "Orders"; END $$': ("unproven", '"Orders" in a command'),
    "DO $$ BEGIN DELETE FROM orders; END $$": ("unaffected", None),
    "SELECT as_json(n) FROM notes n": ("unproven", 'key "NoteId"'),
    "SELECT opened()": ("unproven", "cursor"),
    'SELECT to_json(o) FROM "Orders" o GROUP BY "Id", ROLLUP ("UserId")': ("unproven", 'key "Id"'),
    'SET search_path = "Sales"': ("unproven", "a schema that is renamed"),
    "SELECT set_config('search_path', $1, true)": ("unproven", "search_path"),
    "SELECT $70000": ("unproven", "$65535"),
    "SELECT " + " " * 1_000_000: ("unproven", "the limit is 1000000"),
}


def test_verdicts(shop):
    rows = translate(shop, VERDICTS)
    for (text, (verdict, part)), row in zip(VERDICTS.items(), rows):
        assert row["verdict"] == verdict and (part or "") in (row["reason"] or ""), (text[:99], row["reason"])


def test_the_old_client_of_a_command_agrees_with_its_verdict(shop):
    rows = translate(shop, ["CREATE INDEX ON notes (note_id)", "DROP INDEX absent"])
    assert [(row["verdict"], row["old_client"]) for row in rows] == \
        [("unaffected", "works"), ("broken", "fails")]


@pytest.mark.parametrize("setter", ["SET search_path = other, public",
                                    "SELECT set_config('search_path', 'other, public', false)"])
def test_statements_must_be_right_under_a_path_that_one_of_them_sets(shop, setter):
    rows = translate(shop, ["TABLE plain", "TABLE extra", "SELECT x FROM extra", "TABLE notes", setter,
                            f"{setter}; TABLE plain"])
    assert [(row["verdict"], row["old_client"]) for row in rows] == [
        ("unproven", "differs"), ("unproven", "differs"), ("unaffected", "works"), ("rewritable", "differs"),
        ("unaffected", "works"), ("unproven", "differs")]
    assert "'other, public'" in rows[0]["reason"]
    rows = translate(shop, [setter, "TABLE extra"], one_off(("notes", "notes")))
    assert [(row["verdict"], row["old_client"]) for row in rows] == [("unaffected", "works")] * 2


def test_an_old_client_that_sets_its_path_loses_the_stand_ins(shop):
    own, advised = translate(shop, ["SET search_path = public", "RESET search_path"], keep_old_names=True)
    assert (own["old_client"], advised["old_client"]) == ("differs", "works")
    assert "public_old_names" in own["old_client_reason"]


def test_names_that_reach_an_old_client_outside_its_result_columns(shop):
    rows = translate(shop, ["SELECT as_json(n) FROM notes n", "SELECT opened()",
                            "SELECT query_to_xml('TABLE notes', true, false, '')",
                            "SELECT to_json(first_value(t) OVER ()) FROM (TABLE notes) t"])
    assert [row["old_client"] for row in rows] == ["differs"] * 4


def test_a_fragment_has_its_old_names_and_a_suggestion(shop):
    fragment, prose = translate(shop, ['JOIN "Users" u ON u."Id" = $1', "no SQL here"])
    assert (fragment["parses"], fragment["old_names"], fragment["suggestion"], fragment["old_client"]) == \
        (False, ["Users", "Id"], "JOIN users u ON u.id = $1", None)
    assert (prose["parses"], prose["old_names"], prose["suggestion"]) == (False, [], None)


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_that_another_string_creates_is_known(shop, order):
    script = ['CREATE TEMP TABLE t AS SELECT "Id" FROM "Users"', 'SELECT "Id" FROM t',
              'DELETE FROM "Orders" USING t WHERE "UserId" = t."Id"']
    new = [row["translated"] for row in translate(shop, script[::order])]
    assert new[::order] == ['CREATE TEMP TABLE t AS SELECT id AS "Id" FROM users', 'SELECT "Id" FROM t',
                            'DELETE FROM orders USING t WHERE user_id = t."Id"']
    assert [row["verdict"] for row in translate(shop, new)] == ["unaffected"] * 3


STAGE = 'CREATE TEMP TABLE stage (LIKE notes); INSERT INTO stage TABLE notes; '
BARE = "CREATE TEMP TABLE stage (k int); INSERT INTO stage VALUES (7); "
NESTED = 'SELECT (SELECT "UserId" FROM stage) AS u FROM "Orders"'
ALTERED = [
    BARE + "ALTER TABLE stage ADD user_id int; " + NESTED,
    BARE + 'ALTER TABLE stage ADD "UserId" int; ' + NESTED,
    BARE + 'ALTER TABLE stage RENAME k TO "UserId"; ' + NESTED,
    BARE + 'ALTER TABLE stage ADD "UserId" int; ALTER TABLE stage DROP "UserId"; ' + NESTED,
    STAGE + 'ALTER TABLE stage RENAME "NoteId" TO n; SELECT * FROM stage',
    STAGE + 'ALTER TABLE stage RENAME "NoteId" TO "Who"; SELECT to_json(s) FROM stage s',
    STAGE + "ALTER TABLE stage ADD z int; SELECT * FROM stage",
    STAGE + "ALTER TABLE stage DROP body; SELECT * FROM stage",
    STAGE + 'SELECT * FROM stage; ALTER TABLE stage DROP "NoteId"; ALTER TABLE stage ADD "NoteId" int; '
            'SELECT "NoteId" FROM stage',
    """CREATE TEMP TABLE stage (id serial); SELECT nextval('stage_id_seq'), "UserId" FROM "Orders" """,
    'PREPARE p(text) AS SELECT $1; EXECUTE p((ROW(1)::"Address")."ZipCode"); DEALLOCATE p',
    'CREATE TRIGGER same BEFORE UPDATE ON "Users" FOR EACH ROW '
    "EXECUTE FUNCTION suppress_redundant_updates_trigger()",
]


def test_statements_see_a_table_as_it_has_been_altered(shop):
    rows = translate(shop, ALTERED)
    assert {old: row["reason"] for old, row in zip(ALTERED, rows) if row["verdict"] != "rewritable"} == {}
    with rolled_back(shop):
        before = [result_of(shop, old) for old in ALTERED]
    with renamed(shop):
        assert [result_of(shop, row["translated"]) for row in rows] == before
        again = translate(shop, [row["translated"] for row in rows])
        assert {row["verdict"] for row in again} == {"unaffected"}


def test_a_table_that_another_string_alters(shop):
    script = ["CREATE TEMP TABLE stage (LIKE notes)", 'SELECT "NoteId", z FROM stage', "SELECT * FROM stage",
              "ALTER TABLE stage ADD z int", "ALTER TABLE stage RENAME body TO b",
              'SELECT "NoteId", b FROM stage', "SELECT * FROM stage", 'SELECT "NoteId", body FROM stage']
    rows = translate(shop, script)
    assert [row["translated"] for row in rows] == [
        script[0], 'SELECT note_id AS "NoteId", z FROM stage', None, script[3], script[4],
        'SELECT note_id AS "NoteId", b FROM stage', None, 'SELECT note_id AS "NoteId", body FROM stage']
    assert "before or after a statement that alters" in rows[2]["reason"]


@pytest.mark.parametrize("table", ["IF EXISTS stage", "pg_temp.stage"])
def test_a_command_that_does_not_fail_without_its_table_sees_that_of_another_string(shop, table):
    with contextlib.closing(shop.session()) as session:
        def last_of(*commands):
            return translate(session, [STAGE, *commands])[-1]

        assert last_of(f"ALTER TABLE {table} DROP IF EXISTS note_id")["verdict"] == "unproven"
        assert last_of(f'ALTER TABLE {table} RENAME "NoteId" TO n')["translated"] == \
            f"ALTER TABLE {table} RENAME note_id TO n"
        assert last_of(f"ALTER TABLE {table} ADD z int", 'SELECT "NoteId", z FROM stage')["translated"] == \
            'SELECT note_id AS "NoteId", z FROM stage'
        assert last_of("CREATE TEMP TABLE copy (LIKE pg_temp.stage)")["verdict"] == "unaffected"


@pytest.mark.parametrize("script, reason", [
    ([STAGE, "ALTER TABLE stage ADD note_id int", "SELECT body FROM stage"], "is not proven"),
    ([STAGE, "DO 'BEGIN ALTER TABLE stage DROP IF EXISTS note_id; END'"], "not known there"),
    ([STAGE, "ALTER TABLE stage RENAME TO s", "ALTER TABLE IF EXISTS s DROP IF EXISTS note_id"],
     "not known there"),
    ([STAGE, "DO 'BEGIN PERFORM FROM stage WHERE note_id = 7; END'"], "not known there"),
    ([STAGE, "DO 'BEGIN CREATE TEMP TABLE s (LIKE stage, LIKE pg_am); END'"], "not known there"),
    ([STAGE, "DO 'BEGIN CREATE TEMP TABLE s (LIKE stage); ALTER TABLE s DROP IF EXISTS note_id; END'"],
     "not known there"),
    ([STAGE, "DO $$DECLARE t text := 'stage'; BEGIN "
      "EXECUTE format('ALTER TABLE %I DROP IF EXISTS note_id', t); END$$"], "not known there"),
    ([STAGE, "ALTER INDEX stage RENAME TO s", "CREATE TEMP TABLE u (LIKE s)",
      "ALTER TABLE IF EXISTS u DROP IF EXISTS note_id"], "not known there"),
    (["ALTER TABLE stage ADD z int", STAGE, "SELECT * FROM stage"], "not followed"),
    ([STAGE + "DO 'BEGIN ALTER TABLE stage ADD z int; END'; SELECT * FROM stage"], "not followed"),
    ([STAGE + "ALTER TABLE stage RENAME note_id TO n; SELECT * FROM stage"], "not followed"),
    ([STAGE + "SAVEPOINT s; ALTER TABLE stage DROP body; ROLLBACK TO s; SELECT * FROM stage"],
     "not followed"),
    ([STAGE + "CREATE TEMP TABLE kid () INHERITS (stage); ALTER TABLE stage ADD z int; SELECT * FROM kid"],
     "not followed"),
    ([STAGE + "CREATE TEMP TABLE fresh (z int); ALTER TABLE stage RENAME TO stale; "
      "ALTER TABLE fresh RENAME TO stage; SELECT * FROM stage"], "not followed"),
    ([STAGE + "PREPARE p AS SELECT to_json(s) FROM stage s; ALTER TABLE stage ADD z int; EXECUTE p"],
     "before or after"),
    ([BARE + "CREATE TRIGGER t BEFORE UPDATE ON stage FOR EACH ROW EXECUTE FUNCTION "
      'suppress_redundant_updates_trigger(); ALTER TABLE stage ADD "NetTotal" int'], "its trigger"),
    ([STAGE + "".join(f"ALTER TABLE stage ADD c{n} int; " for n in range(32)) + "SELECT * FROM stage"],
     "more than 32"),
])
def test_a_table_whose_columns_are_not_known_is_refused(shop, script, reason):
    last = translate(shop, script)[-1]
    assert last["verdict"] == "unproven" and reason in last["reason"]


def test_a_block_may_run_after_a_later_string_renames_its_table(shop):
    block = "DO 'BEGIN PERFORM FROM s WHERE note_id = 7; END'"
    assert translate(shop, [STAGE, block, "ALTER TABLE stage RENAME TO s"])[1]["verdict"] == "unproven"


def test_a_swap_is_edited_only_on_request(shop):
    swap = one_off(("plain.a", "b"), ("plain.b", "a"))
    statements = ["SELECT a FROM plain ORDER BY b", "SELECT * FROM plain"]
    rows = translate(shop, statements, swap)
    assert (rows[0]["verdict"], rows[0]["old_client"]) == ("unproven", "differs")
    assert "both sets of names" in rows[0]["reason"]
    assert rows[1]["translated"] == "SELECT b AS a, a AS b FROM plain"
    assert [row["edits"] for row in translate(shop, [rows[1]["translated"]], swap)] == [[]]
    (row, _) = translate(shop, statements, swap, assume_old=True)
    assert row["translated"] == "SELECT b AS a FROM plain ORDER BY plain.a"


def test_labels_of_an_enum(shop):
    statements = [f'SELECT 1 FROM "Orders" WHERE "State"{test} '
                  for test in (" = 'New'", " = $1", "::text = 'New'")]
    constant, parameter, text = translate(shop, statements, one_off(('"State"."New"', "fresh")))
    assert constant["translated"] == '''SELECT 1 FROM "Orders" WHERE "State" = 'fresh' '''
    assert (parameter["verdict"], parameter["old_client"], parameter["changed_results"]) == \
        ("unaffected", "differs", [{"kind": "label", "old": "New", "new": "fresh"}])
    assert (text["verdict"], text["old_client"]) == ("unproven", "differs")


@pytest.mark.parametrize("settings, keep_old_names", [
    (SNAKE, False), (SNAKE, True), (one_off(('notes."NoteId"', "note_id"), both_names=True), False),
    (one_off(("notes", "archive.memos")), False), (one_off(('"Sales"', "sales")), False)])
def test_a_run_in_force_gives_what_its_plan_gave(shop, settings, keep_old_names):
    statements = ["SELECT * FROM notes", 'SELECT "NoteId" FROM public.notes', "SELECT note_id FROM notes",
                  'SELECT "Id" FROM "Orders"', 'TABLE "Sales".leads']
    planned = translate(shop, statements, settings, keep_old_names=keep_old_names)
    assert {row["verdict"] for row in planned[:2] + planned[3:]} - {"unaffected"} == {"rewritable"}
    with renamed(shop, settings, keep_old_names) as run:
        assert translate(shop, statements, None, run_id=run) == planned
        assert shop.column("SELECT state FROM naming.run") == ["applied"]


def test_a_run_is_reversed_with_all_later_ones(shop):
    with renamed(shop, one_off(("notes", "memos")), True) as run:
        for settings in (one_off(("memos.body", "words")), one_off(("plain", "simple"))):
            shop.run("SELECT naming.apply(%s, '{unproven_routine}')", settings)
        shop.run("DROP TABLE simple")
        (row,) = translate(shop, ["SELECT body FROM notes"], None, run_id=run)
    assert (row["translated"], row["old_client"]) == ("SELECT words AS body FROM memos", "works")


def test_with_nothing_to_rename_it_checks_that_statements_fit(shop):
    rows = translate(shop, ['TABLE "Orders"', "TABLE orders"], one_off(("notes", "notes")))
    assert [(row["verdict"], row["old_client"]) for row in rows] == \
        [("unaffected", "works"), ("broken", "fails")]


def test_it_runs_nothing_and_leaves_nothing_behind(shop):
    state = """SELECT (SELECT array_agg(relname ORDER BY oid) FROM pg_class),
                      (SELECT count(*) FROM naming.run),
                      (SELECT last_value FROM "Orders_Id_seq"), (SELECT count(*) FROM "Orders")"""
    before = shop.run(state)
    with rolled_back(shop):
        translate(shop, REWRITES, keep_old_names=True)
        assert shop.column("SELECT mode FROM pg_locks WHERE pid = pg_backend_pid() AND mode ~ 'Exclusive' "
                           "AND locktype = 'relation'") == []
        assert shop.run(state) == before


def test_a_statement_cannot_make_the_caller_run_a_function(shop):
    with rolled_back(shop):
        shop.run("""CREATE SEQUENCE calls;
                    CREATE FUNCTION counted(int) RETURNS int IMMUTABLE LANGUAGE sql
                        AS $$ SELECT nextval('calls') $$;
                    CREATE DOMAIN checked AS int CHECK (counted(VALUE) > 0)""")
        rows = translate(shop, ["""SELECT '{1}'::checked[] FROM "Orders" """,
                                'INSERT INTO "Users" ("Id") VALUES (counted(1)) ON CONFLICT DO NOTHING'],
                         keep_old_names=True)
        assert [row["verdict"] for row in rows] == ["unproven", "rewritable"]
        assert not shop.value("SELECT is_called FROM calls")


@pytest.mark.parametrize("arguments, message", [
    ("'SELECT 1', result_names => 'both'", 'must be "old" or "new"'),
    ("'SELECT 1', run_id => 7", "run 7 is not in force"),
    ("'SELECT 1', '{}', run_id => 7", "cannot be given with settings"),
    ("""'SELECT 1', '{"naming": {"style": "loud"}}'""", "cannot try the rename"),
    ("ARRAY['SELECT 1', NULL]", "null"),
    ("array_fill(''::text, '{100001}')", "cannot translate 100001 statements")])
def test_bad_arguments(shop, arguments, message):
    with pytest.raises(psycopg2.Error, match=message):
        shop.run(f"SELECT naming.translate({arguments})")


def test_it_needs_the_rights_of_apply(shop, new_role):
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        shop.session(new_role()).run("SELECT naming.translate('SELECT 1')")
