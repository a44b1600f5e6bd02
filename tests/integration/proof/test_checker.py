"""The checker on plain SQL text, through checker_module.cpp."""

from pathlib import Path

import pytest

from support.bodies import SHOP, rolled_back
from support.compiling import compile_module

RENAME = 'ALTER TABLE "Orders" RENAME "NetTotal" TO net_total; ALTER TABLE "Orders" RENAME TO orders'
SUBJECT = "text, regtype = 'int', result_names boolean = false"


@pytest.fixture(scope="module")
def checker(server):
    module = compile_module(server, Path(__file__).with_name("checker_module.cpp"))
    with server.database() as db:
        db.run(f"""{SHOP}; LOAD 'pg_naming';
            CREATE FUNCTION remember({SUBJECT}) RETURNS void LANGUAGE c AS '{module}';
            CREATE FUNCTION means_the_same({SUBJECT}) RETURNS boolean LANGUAGE c AS '{module}';
            CREATE FUNCTION references_in({SUBJECT}) RETURNS TABLE (oid text, number bigint, location bigint)
                LANGUAGE c AS '{module}'""")
        yield db


def is_proven(db, before, after, **options):
    named = "".join(f", {name} => {value}" for name, value in options.items())
    with rolled_back(db):
        db.run(f"SELECT remember(%s{named}); {RENAME}", before)
        return db.value(f"SELECT means_the_same(%s{named})", after)


def test_a_statement_with_a_parameter_is_compared_across_a_rename(checker):
    before = 'SELECT "NetTotal" FROM "Orders" WHERE "UserId" = $1'
    assert is_proven(checker, before, 'SELECT net_total FROM orders WHERE "UserId" = $1')
    assert not is_proven(checker, before, 'SELECT net_total FROM orders WHERE "OrderId" = $1')
    assert not is_proven(checker, before, before)


OVERLOADS = """
CREATE DOMAIN code AS varchar(3);
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TYPE label AS (words varchar(3));
CREATE TABLE late_notes () INHERITS (notes);
CREATE FUNCTION pay(a bigint, b bigint = 0) RETURNS int RETURN 1;
CREATE FUNCTION pay(a text, b text) RETURNS int RETURN 2;
CREATE FUNCTION many(VARIADIC numeric[]) RETURNS int RETURN 3;
CREATE FUNCTION checked(positive) RETURNS int RETURN 4;
CREATE FUNCTION coded(code) RETURNS int RETURN 5;
CREATE FUNCTION labelled(label) RETURNS int RETURN 6;
CREATE FUNCTION noted(notes) RETURNS int RETURN 7;
CREATE FUNCTION anything(anyelement) RETURNS int LANGUAGE sql AS 'SELECT 8'"""
# Two ways to write a call, and whether they run alike.
ARGUMENTS = [
    ("pay(user_id)", "pay(user_id::bigint)", True),
    ("pay(user_id)", "pay(user_id::smallint::bigint)", False),
    ("pay(user_id)", "pay(user_id::numeric::bigint)", False),
    ("pay(user_id + 1)", "pay(user_id::bigint + 1)", False),
    ("pay(note::varchar, note)", "pay(note::varchar::text, note)", True),
    ("pay(note, note)", "pay(note::varchar(3), note)", False),
    ("pay('1', '2')", "pay('1'::bigint, '2')", False),
    ("many(1, user_id)", "many(VARIADIC ARRAY[1::numeric, user_id::numeric])", True),
    ("many(1, user_id)", "many(VARIADIC ARRAY[1::numeric, user_id::numeric(1)])", False),
    ("checked(user_id)", "checked(user_id::positive)", True),
    ("noted(n)", "noted(n::notes)", True),
    ("anything(user_id)", "anything(user_id::bigint)", False),
    # These casts cut a long text, where the call raises an error.
    ("coded(note)", "coded(note::code)", False),
    ("coded('long')", "coded('long'::code)", False),
    ("labelled(ROW(note))", "labelled(ROW(note)::label)", False),
    # A foreign table sends these to its server as they are written.
    ("int8abs(user_id)", "int8abs(user_id::bigint)", False),
    ("pay(1, 2)", "pay(a => 1, b => 2)", True),
    ("pay(1, 2)", "pay(b => 1, a => 2)", False),
    ("pay(1, 2)", "pay(1, b => 2::bigint)", True),
    ("pay(1)", "pay(1, b => 0)", False),
]


def test_an_argument_may_be_spelt_out_if_it_runs_alike(checker):
    with rolled_back(checker):
        checker.run(OVERLOADS)
        proven = [is_proven(checker, f"SELECT {one} FROM late_notes n", f"SELECT {other} FROM late_notes n")
                  for one, other, _ in ARGUMENTS]
        itself = [is_proven(checker, *[f"SELECT {other} FROM late_notes n"] * 2) for _, other, _ in ARGUMENTS]
    assert all(itself)
    assert [case for case, is_same in zip(ARGUMENTS, proven) if is_same != case[2]] == []


def test_an_observer_cannot_change_what_is_compared(checker):
    # remember() has an observer that empties the select list.
    assert not is_proven(checker, 'SELECT "NetTotal" FROM "Orders"', "SELECT FROM orders")


@pytest.mark.parametrize("before, after, keeps_names", [
    ('SELECT "NetTotal" FROM "Orders"', "SELECT net_total FROM orders", False),
    ('SELECT "NetTotal" FROM "Orders"', 'SELECT net_total AS "NetTotal" FROM orders', True),
    ('SELECT * FROM "Orders"', "SELECT * FROM orders", False),
    ('DELETE FROM "Orders" RETURNING "NetTotal"', "DELETE FROM orders RETURNING net_total", False),
    ('SELECT sum("NetTotal") FROM "Orders"', "SELECT sum(net_total) FROM orders", True)])
def test_result_names_count_only_on_request(checker, before, after, keeps_names):
    assert is_proven(checker, before, after)
    assert is_proven(checker, before, after, result_names=True) == keeps_names


@pytest.mark.parametrize("sql, expected", [
    ('SELECT "NetTotal" FROM "Orders"',
     {('"Orders"', "NetTotal", '"NetTotal"'), ('"Orders"', None, None)}),  # FROM keeps no location.
    ("SELECT 'notes'::regclass", {("notes", None, "'notes'::regclass")}),
    ('LOCK notes, "Users"', {("notes", None, "notes,"), ('"Users"', None, '"Users"')})])
def test_each_use_of_a_table_or_column_is_reported_with_its_place(checker, sql, expected):
    rows = checker.run("""SELECT c.oid::regclass::text, attname, location
                          FROM references_in(%s) r JOIN pg_class c ON c.oid = r.oid::oid
                          LEFT JOIN pg_attribute ON attrelid = c.oid AND attnum = number""", sql)
    assert {(table, column, sql[location:].split()[0] if location >= 0 else None)
            for table, column, location in rows} == expected
