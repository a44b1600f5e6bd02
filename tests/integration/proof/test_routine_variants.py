"""The checker tells apart every two variants of a statement.

A random mutant is judged by running it, which does not show a lock mode or an option that only matters with
other data. So tests/cases/variants lists statements with choices that are known to differ in meaning:

    TRUNCATE {"Orders"|"Users"} {|CASCADE}

One group in braces varies at a time, while the others have their first choice. For every two choices of a
group, a routine has the one as its body and `undo` is offered the other (see support/mutants.py).
"""

import itertools
import re

import pytest

from support.bodies import SHOP, rolled_back, routine_findings
from support.mutants import refused_by_undo
from support.servers import CASES

MORE_OBJECTS = """
CREATE MATERIALIZED VIEW "Sums" AS SELECT 1 AS n;
CREATE MATERIALIZED VIEW "Counts" AS SELECT 1 AS n;
CREATE TABLE parts (n int) PARTITION BY LIST (n);
CREATE TABLE memos (author int, note text);
CREATE INDEX memos_by_user ON memos (author);
CREATE INDEX memos_by_note ON memos (note);
ALTER TABLE "Orders" ADD CONSTRAINT "Positive" CHECK ("NetTotal" > 0);
CREATE TRIGGER "First" BEFORE UPDATE ON "Orders"
    FOR ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
CREATE TRIGGER "Second" BEFORE UPDATE ON "Orders"
    FOR ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
CREATE PROCEDURE "Visit"(a int, b int = 0) LANGUAGE sql AS '';
CREATE PROCEDURE "Leave"(a int, b int = 0) LANGUAGE sql AS '';
CREATE DOMAIN "Code" AS varchar(3);
CREATE FUNCTION "Coded"(a "Code", b "Code" = '') RETURNS int RETURN 1;
CREATE PROCEDURE "Count"(INOUT a int) LANGUAGE sql AS 'SELECT 1';
SET check_function_bodies = off"""

VARIABLES = 'n int; m int; s text; a int[]; r record; o "Orders"; c refcursor; d refcursor;'
# The ways to make a routine of a statement: the rest of its definition, and its body.
FORMS = {
    "sql": ("void LANGUAGE sql", "{}"),
    "plpgsql": ("SETOF int LANGUAGE plpgsql", f"DECLARE {VARIABLES} BEGIN {{}}; END"),
    "execute": ("void LANGUAGE plpgsql", "BEGIN EXECUTE $sql${}$sql$; END"),
}
# A group has at least one bar, and ends at the first closing brace that is not in a constant such as '{1}'.
GROUP = re.compile(r"(?<!')\{((?:'\{[^}]*\}'|[^{}])*)\}")


def pairs_of(line):
    """Every two variants of the statement that differ in one group."""
    parts = GROUP.split(line)
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    first = [choice[0] for choice in choices]
    for index, group in enumerate(choices):
        variants = ["".join([*first[:index], choice, *first[index + 1:]]) for choice in group]
        yield from itertools.combinations(variants, 2)


def read_pairs(name):
    lines = (CASES / "variants" / f"{name}.txt").read_text().splitlines()
    return [pair for line in lines if not line.startswith("#") for pair in pairs_of(line)]


@pytest.mark.parametrize("file, form", [
    ("queries", "sql"), ("queries", "execute"), ("commands", "sql"), ("commands", "execute"),
    ("plpgsql", "plpgsql")])
def test_no_variant_passes_for_another(db, file, form):
    definition, body = FORMS[form]
    pairs = read_pairs(file)
    # Each variant is also offered for itself, so that a refusal is known to come from the difference.
    pairs += [(variant, variant) for variant in sorted({present for present, _ in pairs})]
    named = {f"variant{number}": pair for number, pair in enumerate(pairs)}
    db.run(SHOP + MORE_OBJECTS)
    with rolled_back(db):
        for name, (present, _) in named.items():
            db.run(f"CREATE FUNCTION {name}() RETURNS {definition} AS %s", body.format(present))
        run = db.value("SELECT naming.apply(accept => '{unproven_routine}')")
        unproven = {named[re.search(r"variant\d+", routine)[0]][0]: message
                    for _, routine, message in routine_findings(db) if "variant" in routine}
        assert not unproven, '\n'.join(f'{variant}: {message}' for variant, message in unproven.items())
        refused = refused_by_undo(db, run, {name: body.format(other) for name, (_, other) in named.items()})
    misjudged = [f"{present}\n{other}" for name, (present, other) in named.items()
                 if (name in refused) != (present != other)]
    assert not misjudged, "\n\n".join(misjudged)
