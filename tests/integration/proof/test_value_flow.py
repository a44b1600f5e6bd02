"""Names used as data are reported where they break something, and nowhere else.

tests/cases/values/README.md describes the cases.
"""

import json
import re
from dataclasses import dataclass

import pytest

from support.bodies import SHOP, result_of, rolled_back
from support.servers import CASES

ACCEPT = ["unproven_routine", "unproven_expression", "row_as_data"]
FIRST_LINE = re.compile(r"^-- (quiet|warned|breaks|doubt) (\w+)(?:: (.*))?\n", re.MULTILINE)


@dataclass
class Case:
    name: str
    outcome: str
    text: str
    sql: str
    settings: dict


def with_probe(script):
    block = re.search(r"^(DECLARE|BEGIN)\b", script, re.MULTILINE)
    start = (block or list(re.finditer(r"^(SELECT|WITH)\b", script, re.MULTILINE))[-1]).start()
    return (f"{script[:start]}CREATE FUNCTION probe() RETURNS text LANGUAGE {'plpgsql' if block else 'sql'}"
            f" AS $probe${script[start:]}$probe$")


def read_cases():
    for path in sorted((CASES / "values").glob("*.sql")):
        common, *parts = FIRST_LINE.split(path.read_text())
        settings = re.search(r"^-- settings: (.*)", common, re.MULTILINE)
        for outcome, name, text, script in zip(*[iter(parts)] * 4):
            yield Case(f"{path.stem}/{name}", outcome, text, common + with_probe(script),
                       {"naming": json.loads(settings[1]) if settings else {}})


@pytest.fixture(scope="module")
def shop(server):
    with server.database() as database:
        database.run(SHOP)
        yield database


def findings(db, settings, severity):
    return db.column("""SELECT concat_ws(': ', code, object, message) FROM naming.findings('local', %s)
                        WHERE severity = %s AND (severity = 'error' OR code = ANY (%s))""",
                     settings, severity, ACCEPT)


def errors(db, settings):
    return findings(db, settings, "error")


@pytest.mark.parametrize("case", read_cases(), ids=lambda case: case.name)
def test_case(shop, case):
    with rolled_back(shop):
        shop.run(case.sql)
        before = result_of(shop, "SELECT probe()")
        assert isinstance(before, list), "the case fails before the rename"
        found = errors(shop, case.settings)
        if case.outcome in ("quiet", "warned"):
            assert found == []
            warnings = findings(shop, case.settings, "warning")
            assert [case.text in warning for warning in warnings] == [True] if case.text else not warnings
        else:
            assert any(case.text in error for error in found), found
        if case.outcome != "doubt":
            shop.run("SELECT naming.apply(%s, accept => %s)", case.settings, ACCEPT if found else [])
            assert (result_of(shop, "SELECT probe()") == before) == (case.outcome == "quiet")


def test_a_long_chain_of_calls_is_followed_without_recursion(shop):
    with rolled_back(shop):
        shop.run("CREATE FUNCTION f0(t text) RETURNS oid LANGUAGE sql AS 'SELECT to_regclass(t)::oid'")
        shop.run("".join(f"CREATE FUNCTION f{n + 1}(t text) RETURNS oid LANGUAGE sql AS 'SELECT f{n}(t)';"
                         for n in range(300)))
        shop.run("""CREATE VIEW top AS SELECT f300('"Orders"'); SET LOCAL max_stack_depth = '100kB'""")
        assert [error.split(": ")[1] for error in errors(shop, {})] == ["public.top", "public.f0(text)"]


def test_calls_that_double_their_arguments_come_to_an_end(shop):
    with rolled_back(shop):
        shop.run("CREATE FUNCTION f0(t text) RETURNS text LANGUAGE sql AS 'SELECT t';" + "".join(
            f"""CREATE FUNCTION f{n + 1}(t text) RETURNS text LANGUAGE sql
                AS $$SELECT f{n}(t || ' Orders') || f{n}(t || ' Users')$$;""" for n in range(30)))
        assert errors(shop, {}) == []


def test_a_name_is_found_among_calls_in_a_circle(shop):
    words = ["Orders", "Users", "NetTotal", "UserId", "a", "b"]
    calls = " || ".join(f"f(u, '{word}', t, v)" for word in words)
    with rolled_back(shop):
        shop.run("CREATE FUNCTION opaque(text) RETURNS text LANGUAGE internal AS 'lower'")
        shop.run("CREATE FUNCTION f(t text, u text, v text, w text) RETURNS text LANGUAGE plpgsql AS %s",
                 f"BEGIN RETURN {calls} || t || opaque(w); END")
        shop.run("CREATE VIEW top AS SELECT length(f('x', 'Orders', 'y', 'z'))")
        assert {error.split(": ")[1] for error in errors(shop, {})} == {
            "public.top", "public.f(text,text,text,text)"}


def test_one_name_among_many_pieces_is_found(shop):
    steps = [f"IF n = {n} THEN t := t || ' {'Orders' if n == 250 else n}'; END IF;" for n in range(300)]
    with rolled_back(shop):
        shop.run("CREATE FUNCTION opaque(text) RETURNS int LANGUAGE internal AS 'textlen'")
        shop.run("CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS %s",
                 f"DECLARE t text := ''; BEGIN {''.join(steps)} RETURN opaque(t); END")
        assert errors(shop, {}) == [
            'unproven_routine: public.f(integer): line 1 passes "Orders" to opaque() as text']


def test_a_deep_view_passes_or_is_a_finding(shop):
    with rolled_back(shop):
        shop.run(f"CREATE VIEW deep AS SELECT {' || '.join(['note'] * 2000)} FROM notes")
        assert errors(shop, {}) in ([], ["unproven_expression: public.deep: the values in its definition "
                                         "cannot be followed: stack depth limit exceeded"])


def test_constant_that_is_not_utf8(server):
    with server.database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as db:
        db.run(r"""CREATE TABLE "Menu" ("Dish" text CHECK (lower("Dish") <> E'caf\351'))""")
        assert errors(db, {}) == []
