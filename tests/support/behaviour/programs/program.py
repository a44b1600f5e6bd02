"""What the steps of a program share: its choices, its names, and the state of its run."""

import random
import zlib
from dataclasses import dataclass, field

from support.behaviour.programs.catalog import Catalog, Column, Fails, Key, Table, named, names, require

SALES, SHOPS, PAIR = "<sale_list>", "<shop_list>", "<sale_pair>"
PAIR_COLUMNS = (Column("<shop_id>", "int"), Column("<sale_sum>", "int"))
# Only <shop_id> has values that another column has, so a name that finds the wrong column shows.
STORED = {
    SALES: ((Column("<sale_id>", "int"), *PAIR_COLUMNS), "(11, 1, 130), (12, 1, 110), (13, 2, 120)"),
    SHOPS: ((Column("<shop_id>", "int"), Column("<shop_rank>", "int")), "(1, 22), (2, 21)"),
    "<kept_list.new>": ((Column("<sale_sum.new>", "int"), Column("<shop_id.new>", "int")),
                        "(31, 42), (32, 41)"),
    "<work_list>": (PAIR_COLUMNS, "(1, 52), (2, 51)"),
}
ROW_FUNCTION = "<row_score>"
# What is created once a routine names it, beside the tables above.
HELPERS = {
    PAIR: f"CREATE TYPE {PAIR} AS (<shop_id> int, <sale_sum> int)",
    ROW_FUNCTION: f"CREATE FUNCTION {ROW_FUNCTION}(anyelement) RETURNS int LANGUAGE sql AS 'SELECT -1'",
    "<kind_of>": """CREATE FUNCTION <kind_of>(numeric) RETURNS text LANGUAGE sql AS $$SELECT 'numeric'$$;
                    CREATE FUNCTION <kind_of.new>(bigint) RETURNS text LANGUAGE sql AS $$SELECT 'bigint'$$""",
}
TYPES = {name: name for name in ("int", "bigint", "numeric", "text", "<money_amount>")}

FIRST_TABLES = ({"temporary": Key("<work_list>", True), "temporary, new style": Key("<work_list.new>", True),
                 "permanent": Key("<work_list.new>"), "permanent and stored": Key("<work_list>")},
                {"hides a stored table": Key(SHOPS, True), "a stored table": Key(SHOPS),
                 "new name of a stored table": Key("<shop_list.new>", True)})
SECOND_TABLES = ({"none": None, "temporary": Key("<side_list>", True),
                  "temporary, new style": Key("<side_list.new>", True), "permanent": Key("<side_list.new>")},
                 {"differs only in style": Key("<work_list.new>", True),
                  "has the first one's name": Key("<work_list>", True)})


def in_new_style(name):
    return name.replace(">", ".new>")


def bare(name):
    """Without quotes, for use in a string."""
    return name.replace(".new>", ".new_bare>") if ".new>" in name else name.replace(">", ".bare>")


def value_at(path):
    """A constant that is all but certain to be this step's own, and that stays when other steps go."""
    return 1000 + zlib.crc32(path.encode()) % 9000


def definitions(columns):
    return ", ".join(f"{column.name} {column.type}" for column in columns)


@dataclass
class Frame:
    """One call of a routine."""
    routine: object
    flag: bool
    record: tuple | None = None  # The fields of the variable r.


class Program:
    def __init__(self, draft):
        self.draft = draft
        self.tangled = draft.pick("manner", {"plain": False, "tangled": True}, weights=[1, 2])
        self.contested = draft.pick("contested column",
                                    {name: f"<{name}>" for name in ("sale_sum", "shop_id", "shop_rank")})
        first = self.pick("first table", *FIRST_TABLES, often={"temporary": 6, "temporary, new style": 8})
        second = self.pick("second table", *SECOND_TABLES, often={"none": 6, "temporary": 2,
                                                                  "temporary, new style": 3})
        self.work = [first, second] if second not in (None, first) else [first]
        self.stored = {name: stored for name, stored in STORED.items()
                       if name != "<work_list>" or first == Key(name)}
        self.catalog = Catalog({Key(name): Table(columns) for name, (columns, _) in self.stored.items()})
        self.routines, self.frame = {}, None
        self.prepared = None  # The check of the prepared statement, which no rollback takes away.

    def pick(self, choice, plain, tangled=None, often=None):
        """One of the options, of which a plain program has only the first set. `often` has weights.

        Each seed has its own liking for each option. A program with a little of everything would be refused
        for one thing or another, and never show what the rest does.
        """
        options = plain | (tangled or {} if self.tangled else {})
        return self.draft.pick(choice, options,
                               weights=[(often or {}).get(name, 1) * self.liking(name) for name in options])

    def liking(self, option):
        if self.tangled and option in (self.contested, in_new_style(self.contested)):
            return 40
        return random.Random(f"{self.draft.seed} likes {option}").choice((1, 1, 5, 25))

    def chance(self, choice, share):
        return self.draft.pick(choice, {"no": False, "yes": True}, weights=[1 - share, share])

    def pick_name(self, choice, among, tangled=()):
        return self.pick(choice, {name: name for name in among}, {name: name for name in tangled})

    def pick_new_name(self, choice, taken=()):
        """A name for a column that a step makes."""
        plain = ["<is_valid.new>", "<load_step>", "<extra_sum.new>", "<batch_id>", "<sale_sum>", "<shop_id>"]
        tangled = [self.contested, in_new_style(self.contested), "<shop_id.new>", "<sale_id.new>",
                   "<step_size.new>", ROW_FUNCTION, in_new_style(ROW_FUNCTION), "s"]
        free = [name for name in plain if name not in names(taken)] or ["<last_resort>"]
        return self.pick_name(choice, free, [name for name in tangled if name not in names(taken)])

    def pick_column(self, choice, columns, tangled=()):
        """Later columns come first, because those are the ones that steps have added."""
        return self.pick_name(choice, names(columns)[::-1] or ["<sale_sum>"], tangled)

    def pick_other_table(self, choice, but):
        """A table to copy or to join."""
        plain = [name for name in (SALES, SHOPS, *(key.name for key in self.work))
                 if name != but and self.catalog.find(name)]
        return self.pick(choice, {name: name for name in plain}, {"<kept_list.new>": "<kept_list.new>"},
                         {SALES: 3} | {key.name: 3 for key in self.work})

    def resolve(self, name, *levels):
        """What an unqualified name finds among the columns of each level of a query, from the inside out."""
        is_variable = name in self.frame.routine.variables
        for columns in levels:
            if name in names(columns):
                require(not is_variable, "ambiguous_column")
                return named(columns, name)
        require(is_variable, "undefined_column")
        return Column(name, "int")


@dataclass
class Statement:
    """SQL or PL/pgSQL without its last semicolon, and a function that does the same to the model."""
    path: str
    text: str
    effect: object
    reads_only: bool = False  # Whether the model is the same without it.
    fills: bool = False  # Whether it puts the first rows into the table that was just created.
    left_out: bool = False
    conditions: dict = field(default_factory=dict)  # The errors that it raises, in order.
    flags: dict = field(default_factory=lambda: {"works": set(), "fails": set()})

    def run(self, program):
        if self.left_out:
            return
        before, frame = Catalog(program.catalog), program.frame
        try:
            self.effect()
            self.flags["works"].add(frame.flag)
        except Fails as failure:
            program.catalog = before
            dispensable = self.reads_only or not self.flags["works"]
            if dispensable and not self.conditions and not frame.routine.is_sql:
                self.left_out = not (program.tangled and program.chance(f"{self.path} may fail",
                                                                        0.6 if self.reads_only else 0.3))
            self.flags["fails"].add(frame.flag)
            self.conditions[failure.args[0]] = None
            if frame.routine.is_sql:
                raise

    def lines(self, program):
        if self.left_out:
            return []
        guards = {"none": "@"}
        if self.conditions:
            guards = {"its errors": f"BEGIN @ EXCEPTION WHEN {' OR '.join(self.conditions)} THEN "
                                    "outcome := outcome || ' failed'; END;"}
            works, fails = self.flags["works"], self.flags["fails"]
            if works and not works & fails and None not in works:
                guards = {"the flag": f"IF {'' if True in works else 'NOT '}flag THEN @ END IF;"} | guards
        any_error = "BEGIN @ EXCEPTION WHEN OTHERS THEN outcome := outcome || ' ' || SQLSTATE; END;"
        guard = program.pick(f"{self.path} guard", guards, often={"the flag": 5})
        if program.tangled and program.chance(f"{self.path} SQLSTATE", 0.25 if self.conditions else 0.02):
            guard = any_error
        return [guard.replace("@", f"{self.text};")]
