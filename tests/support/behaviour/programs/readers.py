"""The steps that add what they see to the outcome. The work table is `w`, and another table is `s`."""

from dataclasses import dataclass
from functools import cached_property

from support.behaviour.programs.catalog import Column, Key, Table, named, names, require
from support.behaviour.programs.program import ROW_FUNCTION, Statement, bare, in_new_style, value_at


@dataclass
class Reading:
    """The two tables of a reader. Their columns are those of the moment at which they are asked for."""
    program: object
    path: str
    work: str

    @cached_property
    def other(self):
        return self.program.pick_other_table(f"{self.path} other table", self.work)

    @property
    def w(self):
        return self.program.catalog.columns(self.work)

    @property
    def s(self):
        return self.program.catalog.columns(self.other)

    def column(self, columns, choice="name", tangled=()):
        return self.program.pick_column(f"{self.path} {choice}", columns, tangled)

    def unqualified(self, columns, choice="name"):
        return self.column(columns, choice, self.program.frame.routine.variables)

    def new_name(self, choice="alias"):
        return self.program.pick_new_name(f"{self.path} {choice}")

    def resolve(self, name, *levels):
        return self.program.resolve(name, *levels)


def unique(columns):
    return [column for column in columns if names(columns).count(column.name) == 1]


def comparable(left, right):
    require((left.type == "text") == (right.type == "text"), "datatype_mismatch")


def assignable(value, target):
    require(value.type != "text" or target.type == "text", "datatype_mismatch")


# Each query comes with a function that raises Fails if the server would not accept it.
def star(at):
    return f"SELECT * FROM {at.work}", lambda: at.w


def qualified(at):
    name = at.column(at.w, tangled=[ROW_FUNCTION])
    return f"SELECT w.{name} FROM {at.work} w", lambda: at.w and name == ROW_FUNCTION or named(at.w, name)


def unqualified(at):
    name = at.unqualified(at.w)
    return f"SELECT {name} FROM {at.work} w", lambda: at.resolve(name, at.w)


def filtered(at):
    shown, tested = at.column(at.w[::-1]), at.column(at.w, "tested")
    return (f"SELECT {shown} FROM {at.work} WHERE {tested} IS NOT NULL",
            lambda: [at.resolve(name, at.w) for name in (shown, tested)])


def joined(at):
    name, left, right = at.unqualified(unique(at.s + at.w)), at.column(at.w, "left"), at.column(at.s, "right")
    return (f"SELECT {name} FROM {at.work} w JOIN {at.other} s ON w.{left}::text <> s.{right} || '.'",
            lambda: (named(at.w, left), named(at.s, right), at.resolve(name, at.w + at.s)))


def correlated(at):
    name = at.unqualified(at.s + at.w)
    return (f"SELECT (SELECT {name} FROM {at.work} w ORDER BY 1 LIMIT 1) FROM {at.other} s",
            lambda: at.resolve(name, at.w, at.s))


def correlated_outside(at):
    name = at.unqualified(at.s + at.w)
    return (f"SELECT (SELECT {name} FROM {at.other} s ORDER BY 1 LIMIT 1) FROM {at.work} w",
            lambda: at.resolve(name, at.s, at.w))


def exists(at):
    name = at.column(at.s)
    return (f"SELECT s.{name} FROM {at.other} s "
            f"WHERE EXISTS (SELECT * FROM {at.work} w WHERE {name}::text = s.{name}::text)",
            lambda: (named(at.s, name), at.resolve(name, at.w, at.s)))


def whole_row(at):
    """An alias of a table, which any column of that name would hide."""
    alias = at.program.pick_name(f"{at.path} alias", ["s"], [in_new_style(at.program.contested)])
    return (f"SELECT {alias}::text FROM {at.work} w, {at.other} {alias}",
            lambda: alias not in names(at.w + at.s) + at.program.frame.routine.variables
            or named(at.w + at.s, alias) and at.resolve(alias, at.w + at.s))


def using(at):
    name = at.column([column for column in at.w if column.name in names(at.s)])
    return (f"SELECT * FROM {at.work} w LEFT JOIN {at.other} s USING ({name})",
            lambda: comparable(named(at.w, name), named(at.s, name)))


def natural(at):
    return (f"SELECT * FROM {at.work} w NATURAL LEFT JOIN {at.other} s",
            lambda: [comparable(left, right) for left in at.s for right in at.w if left.name == right.name]
            or at.w)


def star_in_subquery(at):
    extra = (Column(at.new_name(), "int"),)
    name = at.column(unique(at.w + extra))
    return (f"SELECT t.{name} FROM (SELECT *, {value_at(at.path)} AS {extra[0].name} FROM {at.work}) t",
            lambda: named(at.w + extra, name))


def stars_in_cte(at):
    name = at.column(unique(at.s + at.w))
    return (f"WITH t AS (SELECT * FROM {at.work} w, {at.other} s) SELECT t.{name} FROM t",
            lambda: named(at.w + at.s, name))


def column_list(at):
    alias = at.new_name()

    def columns():
        require(at.w, "invalid_column_reference")
        return (Column(alias, "int"), *at.w[1:])

    name = at.column(unique((Column(alias, "int"), *at.w[1:])))
    return f"SELECT w.{name} FROM {at.work} w ({alias})", lambda: named(columns(), name)


def summed(at):
    name, value = at.column(at.w[::-1]), at.column(at.w, "value")
    return (f"SELECT {name}, max({value}) FROM {at.work} GROUP BY {name}",
            lambda: [at.resolve(each, at.w) for each in (name, value)])


def grouped_by_alias(at):
    """A column of that name would come before the alias."""
    alias = at.new_name()
    return (f"SELECT 0 AS {alias}, count(*) FROM {at.work} GROUP BY {alias}",
            lambda: alias in names(at.w) and at.resolve(alias, at.w))


def ordered(at):
    """Here the alias comes before a column of that name."""
    extra = (Column(at.new_name(), "int"),)
    name = at.column(unique(at.w + extra))
    return (f"SELECT *, -row_number() OVER () AS {extra[0].name} FROM {at.work} ORDER BY {name} LIMIT 1",
            lambda: named(at.w + extra, name))


def as_json(at):
    return f"SELECT to_jsonb(w) FROM {at.work} w", lambda: at.w


def json_key(at):
    name = at.column(at.w, tangled=[at.program.contested, in_new_style(at.program.contested)])
    return f"SELECT to_jsonb(w) ->> '{bare(name)}' FROM {at.work} w", lambda: at.w


def overloaded(at):
    """After the rename, the column's type decides which function is called."""
    name = at.column(at.w)
    return (f"SELECT <kind_of>(w.{name}) FROM {at.work} w",
            lambda: require(named(at.w, name).type != "text", "undefined_function"))


QUERIES = ({"star": star, "qualified": qualified, "unqualified": unqualified, "filtered": filtered,
            "join": joined, "USING": using, "EXISTS": exists, "GROUP BY": summed},
           {"correlated": correlated, "correlated, work table outside": correlated_outside,
            "NATURAL": natural, "whole row": whole_row, "star in a subquery": star_in_subquery,
            "stars in a CTE": stars_in_cte, "column list": column_list, "GROUP BY an alias": grouped_by_alias,
            "ORDER BY": ordered, "JSON": as_json, "key of JSON": json_key, "overload": overloaded})


def as_text(query):
    return f"ARRAY(SELECT q::text FROM ({query}) q ORDER BY 1)::text"


def show(expression):
    return f"outcome := concat(outcome, ' ', {expression})"


def executed(statement):
    return f"EXECUTE $q${statement}$q$ INTO part; {show('part')}"


def pick_query(at):
    """An expression that gives all the rows of some query, and its check."""
    query, check = at.program.pick(f"{at.path} query", *QUERIES,
                                   often={"correlated": 3, "NATURAL": 2, "overload": 0.5,
                                          "key of JSON": 0.5})(at)
    return as_text(query), check


def query(at):
    text, check = pick_query(at)
    form = at.program.pick(f"{at.path} delivery", {"as it is": show("@"), "EXECUTE": executed("SELECT @")},
                           often={"as it is": 8})
    yield Statement(at.path, form.replace("@", text), check, reads_only=True)


def field(at):
    """Of the record as some earlier step has left it."""
    program, types = at.program, set()
    if program.frame.record is None:
        return
    name = at.column(program.frame.record, "field")

    def check():
        require(program.frame.record is not None, "object_not_in_prerequisite_state")
        found = [column for column in program.frame.record if column.name == name]
        require(found, "undefined_column")
        # The expression's plan keeps the type that the field had at first.
        require(types <= {found[0].type}, "datatype_mismatch")
        types.add(found[0].type)

    form = program.pick(f"{at.path} record as", {"field": f"r.{name}"}, {"JSON": "to_jsonb(r)"}, {"field": 5})
    yield Statement(f"{at.path} field", show(form), check, reads_only=True)


def record(at):
    program = at.program
    shape = program.pick(f"{at.path} fields", {name: name for name in ("star", "column")},
                         {name: name for name in ("two stars", "star and alias", "alias and star")},
                         {"star": 2})
    extra = (Column(at.new_name(), "int"),) if "alias" in shape else ()
    alias = extra and f"{value_at(at.path)} AS {extra[0].name}"
    name = shape == "column" and at.column(at.w)
    items, fields = {"star": ("*", lambda: at.w), "column": (f"w.{name}", lambda: (named(at.w, name),)),
                     "two stars": ("*", lambda: at.w + at.s),
                     "star and alias": (f"*, {alias}", lambda: at.w + extra),
                     "alias and star": (f"{alias}, *", lambda: extra + at.w)}[shape]
    select = f"SELECT {items} FROM {at.work} w{f', {at.other} s' if shape == 'two stars' else ''} LIMIT 1"
    form = program.pick(f"{at.path} filled by",
                        {"INTO": "@ INTO r", "FOR": "FOR r IN @ LOOP END LOOP",
                         "cursor": "OPEN rows_left FOR @; FETCH rows_left INTO r; CLOSE rows_left"},
                        {"EXECUTE": "EXECUTE $q$@$q$ INTO r"}, {"INTO": 3})
    yield Statement(at.path, form.replace("@", select), lambda: setattr(program.frame, "record", fields()))
    yield from field(at)


def insert_star(program, path, target, source):
    def check():
        columns, values = program.catalog.writable(target), program.catalog.columns(source)
        require(len(values) <= len(columns), "syntax_error")
        for value, column in zip(values, columns):
            assignable(value, column)

    return Statement(path, f"INSERT INTO {target} SELECT * FROM {source}", check, reads_only=True)


def write(at):
    program = at.program
    kind = program.pick(f"{at.path} write", {name: name for name in (
        "INSERT", "INSERT of a star", "UPDATE", "UPDATE FROM", "DELETE")})
    if kind == "INSERT of a star":
        yield insert_star(program, at.path, at.work, at.other)
    else:
        target = at.column(at.w, "target")
        scope = {"INSERT": lambda: at.s, "UPDATE FROM": lambda: at.w + at.s}.get(kind, lambda: at.w)
        value = at.unqualified(unique(scope()), "value")
        if kind == "INSERT":
            text = f"INSERT INTO {at.work} ({target}) SELECT {value} FROM {at.other}"
        elif kind == "DELETE":
            text = f"DELETE FROM {at.work} WHERE {value}::int % 2 = 1"
        else:
            text = f"UPDATE {at.work} w SET {target} = {value}::int + 1"
        if kind == "UPDATE FROM":
            text += f" FROM (SELECT * FROM {at.other} LIMIT 1) s"

        def check():
            found, column = at.resolve(value, scope()), named(program.catalog.writable(at.work), target)
            if kind == "INSERT":
                assignable(found, column)

        yield Statement(at.path, text, check, reads_only=True)
    yield Statement(f"{at.path} shown", show(as_text(f"TABLE {at.work}")), lambda: at.w, reads_only=True)


def prepared(at):
    """The statement may have been prepared by an earlier step, for the tables as they were then."""
    program = at.program
    if not program.prepared or program.chance(f"{at.path} prepared anew", 0.3):
        text, check = pick_query(at)

        def prepare():
            check()
            program.prepared = check

        yield Statement(at.path, f"DEALLOCATE ALL; PREPARE <work_plan>(text) AS SELECT $1 || {text}", prepare)
    argument = program.pick(f"{at.path} argument", {"constant": "'a'"},
                            {"call": f"{ROW_FUNCTION}(1)::text", "cast": "5::<money_amount>::text",
                             "field": "(ROW(3, 4)::<sale_pair>).<sale_sum>::text"})

    def execute():
        require(program.prepared, "invalid_sql_statement_name")
        program.prepared()

    yield Statement(f"{at.path} run", executed(f"EXECUTE <work_plan>({argument})"), execute, reads_only=True)


def sequence(at):
    program = at.program
    name = program.pick(f"{at.path} sequence", {"its own name": "<work_counter>"},
                        {"hides a stored one": "<ticket_number>",
                         "new name of a stored one": "<ticket_number.new>"},
                        {"its own name": 3})
    yield Statement(f"{at.path} create", f"CREATE TEMP SEQUENCE IF NOT EXISTS {name} START 5000",
                    lambda: program.catalog.create(Key(name, True), Table((), "SEQUENCE"), True))
    column = at.column(at.w)
    # No rollback takes back a number of the stored sequence, so all of those count as one.
    number = f"greatest(nextval('{name}'), 4999)"
    if program.chance(f"{at.path} beside a column", 0.7):
        yield Statement(at.path, show(as_text(f"SELECT {number}, w.{column} FROM {at.work} w")),
                        lambda: named(at.w, column), reads_only=True)
    else:
        yield Statement(at.path, show(number), lambda: None, reads_only=True)


def read(program, path, work):
    step = program.pick(f"{path} reader",
                        {"query": query, "record": record, "write": write, "sequence": sequence},
                        {"field": field, "prepared": prepared},
                        {"query": 10, "record": 4, "write": 3, "sequence": 0.4, "prepared": 0.5})
    return step(Reading(program, path, work))
