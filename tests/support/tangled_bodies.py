"""Random PL/pgSQL routines on tests/schemas/tangled_routines.sql, whose variables have its new names.

Blocks, loops and cursors declare those names again, and labels and aliases repeat them.
"""

import random
import re

NAMES = ["id", "total", "user_id", "day", "users"]
# Each {v} is some variable, {w} is one variable throughout, {a} is an alias, and `NOTE x` returns x too.
STATEMENTS = """\
SELECT max("Total") INTO {v} FROM "Orders" {a} WHERE "UserId" = {v} OR "Id" = {v}
SELECT "Id" INTO {v} FROM "Orders" {a} WHERE "Day" > {v} ORDER BY "Total", "Id", {v} + 0 LIMIT 1
INSERT INTO "Orders" {a} ("Id") VALUES (coalesce({v}, 1)) ON CONFLICT ("Id") DO UPDATE SET "Total" = {v}
UPDATE "Orders" {a} SET "Day" = {v} WHERE "Id" = {v} RETURNING "Total" INTO {v}
NOTE (SELECT count("UserId") FROM "Orders" {a} FULL JOIN "Lib"."Orders" o2 USING ("Id") WHERE "Id" <> {v})
NOTE (SELECT max("Orders"::text) || {v} FROM "Orders")
NOTE (SELECT max("Found") + {v} FROM "Order" WHERE FOUND)
SELECT {w}::text, "Name" INTO r FROM "Orders" {a} WHERE "Id" = 1 OR "Total" = {v}; NOTE r.{w}
NOTE (SELECT xmlforest({w}) FROM "Orders" {a} WHERE "Id" = 1 AND "UserId" <> {v} + 99)
NOTE (SELECT "Pay"({v}) || "Abs"({v}) || "Length"("Name") FROM "Orders" {a} WHERE "Id" = 1)
NOTE (WITH orders AS (SELECT {v} AS n) SELECT sum("Total" + n) FROM orders, "Orders" {a} WHERE "Id" < {v})
NOTE (SELECT sum(n) FROM (SELECT "Day" + {v} AS n FROM "Orders" {a} GROUP BY "Day", {v} + 1) x)
NOTE (SELECT ("Split"("Total" => {v}))."UserId" + 1::"Money" FROM "Orders" {a} WHERE "Id" = 1)
SELECT * INTO o FROM "Orders" {a} WHERE "Id" = {v}; NOTE o."Total"
{v} := (SELECT min("Id") FROM "Orders" {a} WHERE "Total" > {v})
{v} = {v} + 1
GET DIAGNOSTICS {v} = ROW_COUNT
EXECUTE 'SELECT max("Day") FROM "Orders" WHERE "Id" > $1' INTO {v} USING {v}
RAISE DEBUG '%', {v} USING DETAIL = concat({v})
NOTE {v}""".splitlines()
# Each declares {n}, and has further statements at {b}.
CONSTRUCTS = [
    "{l} DECLARE {n} int = 2;\nBEGIN\n{b}\nEND",
    "{l} FOR {n} IN 1..2 LOOP\n{b}\nEND LOOP",
    '{l} DECLARE {n} int;\nc CURSOR ({w} int) FOR SELECT "Total" FROM "Orders" WHERE "Id" = {w};\n'
    'BEGIN\nFOR q IN c({w} := {v}) LOOP\nNOTE q."Total";\nEND LOOP;\n{b}\nEND',
    '{l} DECLARE {n} int;\nBEGIN\n'
    'FOR {v} IN SELECT "Id" FROM "Orders" WHERE "Id" = {v} LOOP\n{b}\nEND LOOP;\nEND',
]


def statements(chance, count, names, qualified, depth=0):
    """`qualified` are variables with the label or the routine's name before them."""
    lines = []
    while count > 0:
        is_construct = depth < 3 and chance.random() < 0.15
        size = chance.randint(1, 4) if is_construct else 1
        count -= size
        name, label = chance.choice(NAMES), chance.choice(["", f"block{depth}", "orders", "self"])
        inner = [f"{label}.{name}"] if label else []
        parts = {"n": name, "l": label and f"<<{label}>>", "w": chance.choice(names),
                 "a": chance.choice(["", "", "", "AS self", "AS z"]),
                 "b": is_construct and statements(chance, size, [*names, name], qualified + inner, depth + 1)}
        lines.append(re.sub(
            r"\{(\w)\}",
            lambda hole: parts.get(hole[1], chance.choice(qualified if chance.random() < 0.1 else names)),
            chance.choice(CONSTRUCTS if is_construct else STATEMENTS) + ";"))
    return "\n".join(lines)


def tangled_routine(seed, length):
    """In the format of tests/cases/tangled_routines.sql, with about `length` statements."""
    chance = random.Random(seed)
    names = chance.sample(NAMES, chance.randint(1, len(NAMES)))
    parameters = [*names[:chance.randint(0, len(names))], "other"]
    variables = "".join(f"{name} int = 1; " for name in names if name not in parameters)
    conflict = chance.choice(["", "", "#variable_conflict use_variable", "#variable_conflict use_column"])
    body = statements(chance, length, names, [f'"Self".{name}' for name in parameters])
    body = re.sub(r"NOTE ([^;]*)", r"answer := concat(answer, ' ', \1)", body)
    return (f"({', '.join(f'{name} int = 1' for name in parameters)}) RETURNS text\n"
            f'{conflict} DECLARE answer text; r record; o "Orders"; {variables}\n'
            f"BEGIN\n{body}\nRETURN answer;\nEND")
