"""A statement that parses, and uses no name as data, always has a rewrite.

NAMING_TANGLES is the number of random queries, and four times that of random routines.
NAMING_SEED picks other ones.
"""

import os
import re

import psycopg2
import pytest

from support.bodies import SCHEMAS, bodies, rolled_back, routine_findings
from support.renaming import apply, undo
from support.servers import CASES
from support.tangled_bodies import tangled_routine
from support.tangles import tangled_query

TANGLES = int(os.environ.get("NAMING_TANGLES", 40))
SEED = os.environ.get("NAMING_SEED", "1")
STATEMENTS = (CASES / "tangled_statements.sql").read_text().splitlines()[1:]
ROUTINES = re.sub(r"(?m)^-- .*\n", "", (CASES / "tangled_routines.sql").read_text()).strip().split("\n\n")
# With each of these in the place of the other, the names meet under PascalCase as they did under snake_case.
TWINS = {'"UserId"': "user_id", **{f'"{name}"': name.lower() for name in
                                   "Total Id Orders Users Pair Pairs Pay Fee Tax Book Most".split()}}

LOOP = """FOR r IN {} LOOP answer := answer || r::text; END LOOP;
          RETURN ARRAY(SELECT unnest(answer) ORDER BY 1);"""
PLACES = {
    "parameters": "(user_id int = 1, day int = 2) RETURNS text[] LANGUAGE plpgsql AS $f$"
                  f"DECLARE r record; answer text[]; BEGIN {LOOP} END $f$",
    "variables": "() RETURNS text[] LANGUAGE plpgsql AS $f$"
                 f"DECLARE user_id int = 1; day int = 2; r record; answer text[]; BEGIN {LOOP} END $f$",
    "sql": "(user_id int = 1, day int = 2) RETURNS text[] LANGUAGE sql AS $f$"
           "WITH answer AS ({}) SELECT array_agg(answer::text ORDER BY answer::text) FROM answer $f$",
    "execute": "() RETURNS text[] LANGUAGE plpgsql AS $f$"
               f"DECLARE r record; answer text[]; BEGIN {LOOP.format('EXECUTE $q${}$q$')} END $f$",
}
# The query makes a table, and reads one that the routine has made in place of "Users".
WITH_TABLES = {
    "table": "() RETURNS text[] LANGUAGE plpgsql AS $f$"
             "DECLARE user_id int = 1; day int = 2; r record; answer text[]; BEGIN "
             f"CREATE TEMP TABLE {{name}} AS {{0}}; {LOOP.format('TABLE {name}')} END $f$",
    "copy": "(user_id int = 1, day int = 2) RETURNS text[] LANGUAGE plpgsql AS $f$"
            'DECLARE r record; answer text[]; BEGIN CREATE TEMP TABLE "Copy" AS TABLE "Users"; '
            f"{LOOP.format('{on_copy}')} END $f$",
}


@pytest.fixture(scope="module")
def tangled(server):
    with server.database() as database:
        database.run((SCHEMAS / "tangled_names.sql").read_text())
        yield database


def result(db, name):
    with rolled_back(db):
        return db.value(f"SELECT {name}()")


def define(db, statements, places):
    """Puts each statement in each place where it runs. Returns the statement and result by function."""
    defined = {}
    for number, statement in enumerate(statements):
        for place, template in places.items():
            name = f"in_{place}_{number}"
            text = template.format(statement, name=name, on_copy=statement.replace('"Users"', '"Copy"'))
            db.run("SAVEPOINT definition")
            try:
                db.run(f"CREATE FUNCTION {name}{text}")
                defined[name] = statement, result(db, name)
            except psycopg2.Error:
                db.run("ROLLBACK TO definition")
            db.run("RELEASE definition")
    return defined


def in_style(style, text):
    def twin(word):
        if re.fullmatch(r'"Self[A-Z][a-z]+"|self_[a-z]+', word[0]):
            return f"self_{word[0][5:-1].lower()}" if word[0][0] == '"' else f'"Self{word[0][5:].title()}"'
        return (TWINS | {new: old for old, new in TWINS.items()}).get(word[0], word[0])

    return re.sub(r'"\w+"|\w+', twin, text) if style == "pascal" else text


def routine_result(db, oid):
    name = db.value("SELECT %s::regproc::text", oid)
    with rolled_back(db):
        return sorted(db.column(f"SELECT r::text FROM {name}() r"), key=str)


def check_routines(db, routines, style):
    """Each must be rewritten, and keep its result."""
    db.run(in_style(style, (SCHEMAS / "tangled_names.sql").read_text() +
                    (SCHEMAS / "tangled_routines.sql").read_text()))
    expected = {}
    for number, routine in enumerate(routines):
        if "MERGE" in routine and db.connection.server_version < 150000:
            continue
        letters = "x" + "".join(chr(ord("a") + int(digit)) for digit in str(number))
        text = re.sub(r"\bself\b", f"self_{letters}", f'"Self"{routine}')
        head, body = in_style(style, text.replace('"Self"', f'"Self{letters.title()}"')).split("\n", 1)
        language = "plpgsql" if "BEGIN" in body else "sql"
        db.run(f"CREATE FUNCTION {head} LANGUAGE {language} AS %s", body)
        oid = db.value("SELECT %s::regproc::oid", head.split("(")[0])
        expected[oid] = routine_result(db, oid)
    written = bodies(db)
    db.run("SELECT naming.apply(%s, accept => '{unproven_routine}')",
           {"naming": {"style": style, "exclude": ["Legacy"]}})
    assert [found for found in routine_findings(db) if "lists them in FROM" not in found[2]] == []
    for oid, rows in expected.items():
        assert routine_result(db, oid) == rows, written[oid]
    undo(db)
    assert bodies(db) == written


def check_round_trip(db, defined):
    written = bodies(db)
    db.run("SELECT naming.apply(%s, accept => '{unproven_routine}')", {"naming": {"exclude": ["Legacy"]}})
    refused = [f"{routine}: {message}\n  {defined[routine.split('.')[1].split('(')[0]][0]}"
               for _, routine, message in routine_findings(db) if "lists them in FROM" not in message]
    assert not refused, "\n".join(refused)
    for name, (statement, expected) in defined.items():
        assert result(db, name) == expected, statement
    undo(db)
    assert bodies(db) == written


def test_listed_statements(tangled):
    with rolled_back(tangled):
        defined = define(tangled, STATEMENTS, PLACES)
        assert set(STATEMENTS) - {statement for statement, _ in defined.values()} == set()
        check_round_trip(tangled, defined)


@pytest.mark.parametrize("first", range(0, TANGLES, 40))
def test_random_queries(tangled, first):
    with rolled_back(tangled):
        queries = [tangled_query(f"{SEED} {number}") for number in range(first, first + 40)]
        defined = define(tangled, queries, PLACES | WITH_TABLES)
        assert len(defined) >= 10, "too few queries are valid for the test to mean much"
        check_round_trip(tangled, defined)


@pytest.mark.parametrize("style", ["snake", "pascal"])
def test_listed_routines(db, style):
    check_routines(db, ROUTINES, style)


@pytest.mark.parametrize("first", range(0, TANGLES, 40))
def test_random_routines(db, first):
    routines = [tangled_routine(f"{SEED} {number}", 4) for number in range(first, first + 40, 4)]
    # Only the long round has long ones.
    check_routines(db, routines + ([tangled_routine(f"{SEED} {first}", 200)] if first else []), "snake")


def test_long_body_with_several_collisions_in_one_statement(db):
    """A long body gets too few tries to find the repairs one by one."""
    query = 'SELECT "Pay"(id) || "Abs"("Total") || total FROM "Orders" self WHERE "Id" = id'
    body = f"DECLARE total int = 1; BEGIN {'total := 2; ' * 500} RETURN ({query}); END"
    check_routines(db, [f"(id int = 1) RETURNS text\n{body}"], "snake")


@pytest.mark.parametrize("old, new", [
    ('SELECT xmlforest("Day")::text FROM "Orders"', 'SELECT xmlforest(day AS "Day")::text FROM orders'),
    ('SELECT "Name" || name FROM "Orders", "Users"', "SELECT orders.name || users.name FROM orders, users"),
    ('SELECT "Name" FROM (SELECT "Name", name FROM "Orders" o, "Users" u) x',
     'SELECT "Name" FROM (SELECT o.name AS "Name", u.name FROM orders o, users u) x'),
    ('SELECT "Name" AS day FROM "Orders" GROUP BY day', "SELECT name AS day FROM orders GROUP BY 1"),
    ('SELECT 1 FROM (SELECT l.*, "Day", 1 AS day FROM "Legacy" l, "Orders" ORDER BY day) x',
     'SELECT 1 FROM (SELECT l.*, day AS "Day", 1 AS day FROM "Legacy" l, orders ORDER BY day) x'),
    ('SELECT "Name" FROM "Orders" JOIN (SELECT 1 AS "Id") x USING ("Id")',
     "SELECT name FROM orders JOIN (SELECT 1 AS id) x USING (id)"),
    ('SELECT json_agg(t) FROM (SELECT "Total"("Id") FROM "Orders") t',
     'SELECT json_agg(t) FROM (SELECT total(id) AS "Total" FROM orders) t'),
])
def test_repair_is_small(tangled, old, new):
    with rolled_back(tangled):
        tangled.run("CREATE FUNCTION f() RETURNS void LANGUAGE sql AS %s", old)
        apply(tangled, exclude=["Legacy"])
        assert tangled.value("SELECT prosrc FROM pg_proc WHERE proname = 'f'") == new
