"""The steps that create, alter and drop. Each yields statements, and goes on when the model has run them."""

import itertools
import re
from dataclasses import replace

from support.behaviour.programs.catalog import Catalog, Column, Fails, Key, Table, named, names, require
from support.behaviour.programs.program import (PAIR, PAIR_COLUMNS, TYPES, Statement, bare, definitions,
                                                value_at)
from support.behaviour.programs.readers import insert_star


def pick_type(program, path):
    return program.pick(f"{path} type", TYPES, often={"int": 5})


def new_columns(program, path, taken=(), least=1):
    columns = ()
    for number in range(1, 4):
        at = f"{path} column {number}"
        if number <= least or program.chance(at, 0.5):
            columns += (Column(program.pick_new_name(f"{at} name", taken + columns), pick_type(program, at)),)
    return columns


def insert_values(program, path, name):
    columns = program.catalog.columns(name)
    rows = ", ".join(f"({', '.join(str(value_at(f'{row} {path} {n}')) for n in range(len(columns)))})"
                     for row in ("first", "second"))
    return Statement(f"{path} rows", f"INSERT INTO {name} VALUES {rows}",
                     lambda: require(len(program.catalog.writable(name)) >= len(columns), "syntax_error"))


# Each way to create gives the text after the table's name, a function that makes the Table from the model as
# it is then, and the table whose rows are to be copied.
def from_definitions(program, path, key):
    columns = new_columns(program, path)
    return f"({definitions(columns)})", lambda: Table(columns), None


def with_serial(program, path, key):
    serial = Column(program.pick_new_name(f"{path} serial"), "int")
    columns = new_columns(program, path, (serial,))
    return f"({serial.name} serial, {definitions(columns)})", lambda: Table((serial, *columns)), None


def of_type(program, path, key):
    return f"OF {PAIR}", lambda: Table(PAIR_COLUMNS, typed=True), None


def like(program, path, key):
    source = program.pick_other_table(f"{path} source", key.name)
    more = new_columns(program, path, program.catalog.columns(source), least=0)
    return (f"({', '.join(filter(None, [f'LIKE {source}', definitions(more)]))})",
            lambda: Table(program.catalog.columns(source) + more), source)


def inherits(program, path, key):
    source = program.pick_other_table(f"{path} source", key.name)
    more = new_columns(program, path, program.catalog.columns(source), least=0)

    def table():
        parent = program.catalog.key(source)
        columns = program.catalog[parent].columns
        require(program.catalog[parent].kind == "TABLE" and parent.temporary <= key.temporary,
                "wrong_object_type")
        return Table(tuple(dict.fromkeys(columns + more)), source=parent, borrowed=tuple(names(columns)))

    return f"({definitions(more)}) INHERITS ({source})", table, None


def from_query(program, path, key, kind="TABLE"):
    source = program.pick_other_table(f"{path} source", key.name)
    now = program.catalog.columns(source)
    star = program.chance(f"{path} star", 0.5) or not now
    chosen = [] if star else list(dict.fromkeys(program.pick_column(f"{path} copy {n}", now) for n in (1, 2)))
    taken = now if star else tuple(named(now, name) for name in chosen)
    more = new_columns(program, path, taken, least=0)[:1]
    items = ["*"] * star + [f"s.{name}" for name in chosen]
    items += [f"{value_at(path)}::{column.type} AS {column.name}" for column in more]
    listed = (program.chance(f"{path} column list", 0.1)
              and program.pick_new_name(f"{path} listed", taken + more))

    def table():
        all_columns = program.catalog.columns(source)
        copied = all_columns if star else tuple(named(all_columns, name) for name in chosen)
        columns = copied + more
        if listed:
            require(columns, "syntax_error")
            columns = (columns[0]._replace(name=listed), *columns[1:])
        if kind == "TABLE":
            return Table(columns)
        require(program.catalog.key(source).temporary <= key.temporary, "invalid_table_definition")
        return Table(columns, kind, program.catalog.key(source), tuple(names(copied)))

    return f"{f'({listed}) ' if listed else ''}AS SELECT {', '.join(items)} FROM {source} s", table, None


def view(program, path, key):
    return from_query(program, path, key, "VIEW")


def drop(program, path, key, if_exists=True, kind="TABLE"):
    if found := program.catalog.find(key.name):
        kind = program.catalog[found].kind
    # Without the schema it may find a stored table.
    in_temp = key.temporary and program.chance(f"{path} in pg_temp", 0.8 if found == Key(key.name) else 0.1)

    def effect():
        target = key if in_temp else program.catalog.find(key.name)
        if target in program.catalog:
            program.catalog.drop(target, kind)
        else:
            require(if_exists, "undefined_table")

    return Statement(path, f"DROP {kind} {'IF EXISTS ' * if_exists}{'pg_temp.' * in_temp}{key.name} CASCADE",
                     effect)


def forget_plans(program, path, name):
    """A cached plan would go on reading a table that is now hidden, until something invalidates it."""
    if Key(name) in program.catalog and Key(name, True) in program.catalog:
        yield Statement(f"{path} plans", "DISCARD PLANS", lambda: None)


def create(program, path, key):
    way = program.pick(f"{path} created", {"definitions": from_definitions, "query": from_query, "LIKE": like,
                                           "with a serial column": with_serial},
                       {"INHERITS": inherits, "view": view, "OF a type": of_type},
                       {"definitions": 3, "query": 5, "LIKE": 2, "OF a type": 0.5})
    kind = "VIEW" if way is view else "TABLE"
    if_there = program.pick(f"{path} if it exists", {name: name for name in ("fail", "drop", "keep")},
                            often={"drop": 8, "keep": 3 if program.tangled else 1, "fail": program.tangled})
    keeps = if_there == "keep" and kind == "TABLE" and not (key in program.catalog and not program.tangled)
    if if_there != "fail" and not keeps:
        yield drop(program, f"{path} drop", key, kind=kind)
    rest, table, copied = way(program, path, key)
    head = f"CREATE {'TEMP ' * key.temporary}{kind} {'IF NOT EXISTS ' * keeps}{key.name}"
    yield Statement(path, f"{head} {rest}", lambda: program.catalog.create(key, table(), keeps))
    yield from forget_plans(program, path, key.name)
    if way not in (from_query, view) and key in program.catalog and program.catalog.columns(key.name):
        fill = (insert_star(program, f"{path} rows", key.name, copied) if copied
                else insert_values(program, path, key.name))
        yield replace(fill, fills=True)


def add_column(program, path, key):
    if_not_exists = program.chance(f"{path} IF NOT EXISTS", 0.5)
    taken = () if if_not_exists and program.tangled else program.catalog.columns(key.name)
    column = Column(program.pick_new_name(f"{path} name", taken), pick_type(program, path))
    yield Statement(path, f"ALTER TABLE {key.name} ADD {'IF NOT EXISTS ' * if_not_exists}"
                          f"{definitions([column])} DEFAULT {value_at(path)}",
                    lambda: program.catalog.add_column(key.name, column, if_not_exists))


def drop_column(program, path, key):
    if_exists = program.chance(f"{path} IF EXISTS", 0.4)
    name = program.pick_column(f"{path} name", program.catalog.columns(key.name),
                               [program.pick_new_name(f"{path} missing")] if if_exists else [])

    def effect():
        program.catalog.alterable(key.name)
        if not if_exists or name in names(program.catalog.columns(key.name)):
            program.catalog.change_column(key.name, name)

    yield Statement(path, f"ALTER TABLE {key.name} DROP {'IF EXISTS ' * if_exists}{name}", effect)


def rename_column(program, path, key):
    columns = program.catalog.columns(key.name)
    old, new = program.pick_column(f"{path} name", columns), program.pick_new_name(f"{path} to", columns)
    yield Statement(path, f"ALTER TABLE {key.name} RENAME {old} TO {new}",
                    lambda: program.catalog.change_column(key.name, old, new_name=new))


def retype_column(program, path, key):
    name = program.pick_column(f"{path} name", program.catalog.columns(key.name))
    to = pick_type(program, path)
    yield Statement(path, f"ALTER TABLE {key.name} ALTER {name} TYPE {to} USING {name}::{to}",
                    lambda: program.catalog.change_column(key.name, name, type=to))


def drop_table(program, path, key):
    yield drop(program, path, key, if_exists=program.chance(f"{path} IF EXISTS", 0.5))


def swap(program, path, key):
    """Puts the table in the place of the other work table."""
    for other in (other for other in program.work if other.name != key.name):
        yield drop(program, f"{path} drop", other)
        yield Statement(path, f"ALTER TABLE {key.name} RENAME TO {other.name}",
                        lambda: program.catalog.rename(key.name, other.name))
        yield from forget_plans(program, path, other.name)


ALTERATIONS = {"add a column": add_column, "drop a column": drop_column, "rename a column": rename_column,
               "retype a column": retype_column}


def change(program, path, key, alters_only=False):
    if not program.catalog.find(key.name):
        return create(program, path, key)
    whole = {} if alters_only else {"create": create}
    step = program.pick(f"{path} change", whole | ALTERATIONS,
                        {} if alters_only else {"drop": drop_table, "swap": swap},
                        {"add a column": 5 if program.tangled else 10,
                         "create": 3 if program.tangled else 0.5, "swap": 0.3})
    return step(program, path, key)


DELIVERIES = ({"as it is": "@", "EXECUTE": "EXECUTE $q$@$q$",
               "EXECUTE of a variable": "command := $q$@$q$; EXECUTE command",
               "format": "EXECUTE format($q$@$q$, '{table}')"},
              {"DO": "DO $q$ BEGIN @; END $q$"})


def ahead(program, statements):
    """Those that would work, written before any of them runs. The model is left as it was."""
    before, working = Catalog(program.catalog), []
    for statement in statements:
        so_far = Catalog(program.catalog)
        try:
            statement.effect()
            working.append(statement)
        except Fails:
            program.catalog = so_far
    program.catalog = before
    return working


def as_one(path, statements):
    text = re.sub(r"(ALTER TABLE \S+) (ADD [^;]*); \1 ADD", r"\1 \2, ADD",
                  "; ".join(statement.text for statement in statements))
    return Statement(path, text, lambda: [statement.effect() for statement in statements])


def delivered(program, path, key, step):
    """The statements of a change, in one of the ways that PL/pgSQL has to run them."""
    form = program.pick(f"{path} delivery", *DELIVERIES, {"as it is": 20, "DO": 0.5})
    statements = step(program, path, key)
    if program.tangled and program.chance(f"{path} in one text", 0.15):
        both = itertools.chain.from_iterable(each(program, at, key) for each, at in ((step, path),
                                                                                     (change, f"{path}+")))
        statements = [as_one(path, working)] if (working := ahead(program, both)) else []
    for statement in statements:
        text = statement.text.replace(key.name, "%1$I") if "format" in form else statement.text
        text = form.format(table=bare(key.name)).replace("@", text)
        yield statement if statement.fills else replace(statement, text=text)


def one_of_two_texts(program, path, key):
    """Both are written for the tables as they are now, and the flag says which one runs."""
    texts = [as_one(path, ahead(program, change(program, f"{path}{side}", key))) for side in "ab"]
    form = program.pick(f"{path} chosen by", {
        "CASE": "EXECUTE CASE WHEN flag THEN $q${}$q$ ELSE $q${}$q$ END",
        "IF": "IF flag THEN command := $q${}$q$; ELSE command := $q${}$q$; END IF; EXECUTE command"})
    yield Statement(path, form.format(*(each.text for each in texts)),
                    lambda: texts[not program.frame.flag].effect())
