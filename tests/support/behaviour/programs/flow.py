"""Blocks, routines and calls, and the probe that runs them.

The path of a step, such as `2.4.1`, is its routine and its position in each block. Its choices are named
after that, so taking a step away leaves the others as they were.
"""

import contextlib
import itertools
import re
from dataclasses import dataclass

from support.behaviour.programs import changes, readers
from support.behaviour.programs.catalog import Catalog, Fails
from support.behaviour.programs.program import (HELPERS, SALES, SHOPS, Frame, Program, Statement,
                                                definitions, in_new_style)

NAMES = {1: "<first_job>", 2: "<second_job>", 3: "<third_job>"}
STEPS_BY_DEPTH = (5, 2, 2)
CONDITIONS = {"flag": lambda flag: flag, "NOT flag": lambda flag: not flag}
VARIABLES = {"part": "text", "command": "text", "r": "record", "rows_left": "refcursor"}


class Returns(Exception):
    """A RETURN before the end of the routine."""


class Block:
    """Takes each step from `source` when the run first gets that far."""

    def __init__(self, source):
        self.source, self.steps = source, []

    def run(self, program):
        for position in itertools.count():
            if position == len(self.steps):
                self.steps += itertools.islice(self.source, 1)
            if position == len(self.steps):
                return
            self.steps[position].run(program)

    def lines(self, program):
        return [line for step in self.steps for line in step.lines(program)]


@dataclass
class Compound:
    """`parts` are lines and the blocks between them."""
    parts: list
    effect: object

    def run(self, program):
        self.effect()

    def lines(self, program):
        parts = [[part] if isinstance(part, str) else [f"\t{line}" for line in part.lines(program)]
                 for part in self.parts]
        has_steps = any(lines for lines, part in zip(parts, self.parts) if isinstance(part, Block))
        return sum(parts, []) if has_steps or len(parts) == 1 else []


def pick_condition(program, path, more=None):
    options = CONDITIONS | (more or {})
    return program.pick(f"{path} condition", {text: (text, holds) for text, holds in options.items()})


def inner(program, path):
    return Block(steps(program, path))


def plain_block(program, path):
    body = inner(program, path)
    return Compound(["BEGIN", body, "END;"], lambda: body.run(program))


def branch(program, path):
    text, holds = pick_condition(program, path)
    body = inner(program, path)
    otherwise = inner(program, f"{path}e") if program.chance(f"{path} ELSE", 0.5) else Block(iter(()))
    head, end = program.pick(f"{path} as", {"IF": ("IF", "IF"), "CASE": ("CASE WHEN", "CASE")},
                             often={"IF": 5})
    return Compound([f"{head} {text} THEN", body, "ELSE", otherwise, f"END {end};"],
                    lambda: (body if holds(program.frame.flag) else otherwise).run(program))


def loop(program, path):
    body = inner(program, path)
    last, turns = program.pick(f"{path} turns", {"two": ("2", lambda flag: 2)},
                               {"none or two": ("2 * flag::int", lambda flag: 2 * flag)})

    def effect():
        for _ in range(turns(program.frame.flag)):
            body.run(program)

    return Compound([f"FOR turn IN 1..{last} LOOP", body, "END LOOP;"], effect)


def left_early(program, path):
    text, holds = pick_condition(program, path)
    body, rest = inner(program, path), inner(program, f"{path}e")

    def effect():
        body.run(program)
        if not holds(program.frame.flag):
            rest.run(program)

    return Compound(["LOOP", body, f"\tEXIT WHEN {text};", rest, "\tEXIT;", "END LOOP;"], effect)


def rolled_back(program, path):
    text, holds = pick_condition(program, path, {"true": lambda flag: True})
    body, handler = inner(program, path), inner(program, f"{path}e")

    def effect():
        before = Catalog(program.catalog)
        with contextlib.suppress(Fails):
            body.run(program)
            if not holds(program.frame.flag):
                return
        program.catalog = before
        handler.run(program)

    return Compound(["BEGIN", body, f"\tIF {text} THEN RAISE 'undone'; END IF;",
                     "EXCEPTION WHEN raise_exception THEN", handler, "END;"], effect)


def way_out(program, path):
    text, holds = pick_condition(program, path)
    statement, leaving = program.pick(f"{path} way out", {
        "RETURN": (program.frame.routine.form.returns, Returns()),
        "RAISE": ("RAISE 'stopped';", Fails("raise_exception"))})

    def effect():
        if holds(program.frame.flag):
            raise leaving

    return Compound([f"IF {text} THEN {statement} END IF;"], effect)


@dataclass(frozen=True)
class Form:
    """The holes are `{name}`, `{body}`, `{variables}` and, in a call, `{flag}`."""
    definition: str
    call: str
    returns: str = ""  # Empty for SQL.


FUNCTION = "CREATE FUNCTION {name}(flag boolean) RETURNS"
PLPGSQL = "LANGUAGE plpgsql AS $body$\nDECLARE {variables}\nBEGIN\n{body}\nEND $body$"
SQL = "LANGUAGE sql AS $body$\n{body}\n$body$"
# In a plain expression, a SQL function would keep its plans for the whole transaction.
SELECTED = "SELECT {name}({flag}) INTO part; outcome := concat(outcome, part)"
FORMS = {
    "PL/pgSQL function": Form(f"{FUNCTION} text {PLPGSQL}", "outcome := outcome || {name}({flag})",
                              "RETURN outcome;"),
    "PL/pgSQL procedure": Form("CREATE PROCEDURE {name}(flag boolean, INOUT result text) " + PLPGSQL,
                               "CALL {name}({flag}, part); outcome := outcome || part",
                               "result := outcome; RETURN;"),
    "SQL query": Form(f"{FUNCTION} text {SQL}", SELECTED),
    "SQL function": Form(f"{FUNCTION} void {SQL}", "SELECT {name}({flag})::text INTO part"),
    "SQL procedure": Form("CREATE PROCEDURE {name}(flag boolean) " + SQL, "CALL {name}({flag})"),
}
TRIGGER = Form("CREATE FUNCTION {name}() RETURNS trigger " + PLPGSQL + """;
                 CREATE TABLE {table} (<run_flag> boolean, <run_result> text);
                 CREATE TRIGGER <job_trigger> BEFORE INSERT ON {table}
                   FOR EACH ROW EXECUTE FUNCTION {name}()""",
               "INSERT INTO {table} VALUES ({flag}) RETURNING <run_result> INTO part; "
               "outcome := outcome || part",
               "NEW.<run_result> := outcome; RETURN NEW;")
PROBE = Form("CREATE FUNCTION {name}() RETURNS text " + PLPGSQL, "", "RETURN outcome;")


class Routine:
    def __init__(self, number, name, form, source, variables=()):
        self.number, self.name, self.form, self.variables = number, name, form, list(variables)
        self.is_sql = not form.returns
        self.body = Block(source)
        self.left_to_caller = []

    def fill(self, template, **holes):
        return template.format(name=self.name, table=self.name.replace("job", "queue"), **holes)

    def run(self, program, flag):
        caller, program.frame = program.frame, Frame(self, flag)
        try:
            with contextlib.suppress(Returns):
                self.body.run(program)
        finally:
            program.frame = caller

    def definition(self, program):
        if self.is_sql:
            lines = [f"{statement.text};" for statement in self.body.steps]
        else:
            lines = [*self.body.lines(program), self.form.returns]
        body = "\n".join(f"\t{line}" for line in lines)
        words = set(re.findall(r"\w+", body))
        variables = ["outcome text := '';"] + ["flag boolean := NEW.<run_flag>;"] * (self.form is TRIGGER)
        variables += [f"{name} {type};" for name, type in VARIABLES.items() if name in words]
        variables += [f"{name} int := 77;" for name in self.variables]
        return self.fill(self.form.definition, body=body, variables=" ".join(variables))


def pick_work(program, path):
    return program.pick(f"{path} table", dict(zip(("first", "second"), program.work)))


def sql_steps(program, number):
    """The server analyses all the queries of a SQL routine first, so none may need an earlier command."""
    routine, key = program.routines[number], pick_work(program, number)
    if routine.form is FORMS["SQL query"]:
        work = (key.name if program.catalog.find(key.name)
                else program.pick_other_table(f"{number} reads", None))
        text, check = readers.pick_query(readers.Reading(program, f"{number}", work))
        yield Statement(f"{number}", f"SELECT ' ' || {text}", check)
        return
    for position in (1, 2):
        if position == 1 or program.catalog.find(key.name) and program.chance(f"{number}.2", 0.4):
            for statement in changes.change(program, f"{number}.{position}", key, alters_only=position == 2):
                if statement.fills:
                    routine.left_to_caller.append(statement)
                else:
                    yield statement


def plpgsql_steps(program, number):
    yield from steps(program, f"{number}")
    if program.chance(f"{number} tidies up", 0.25 if number == 1 else 0.05):
        for position, key in enumerate(program.work):
            yield changes.drop(program, f"{number} tidies {position}", key)


def routine_of(program, number):
    if number not in program.routines:
        forms = FORMS if number > 1 else {name: form for name, form in FORMS.items() if form.returns}
        form = program.pick(f"{number} routine", forms, {"trigger": TRIGGER}, {"PL/pgSQL function": 4})
        variables = form.returns and program.pick(
            f"{number} variable", {"none": []},
            {"neutral": ["<step_size.new>"], "new name": [in_new_style(program.contested)]}, {"none": 4})
        source = (plpgsql_steps if form.returns else sql_steps)(program, number)
        program.routines[number] = Routine(number, NAMES[number], form, source, variables)
    return program.routines[number]


def call(program, path, number, flag, holds):
    routine = routine_of(program, number)
    yield Statement(path, routine.fill(routine.form.call, flag=flag),
                    lambda: routine.run(program, holds(program.frame.flag)))
    for fill in routine.left_to_caller:
        yield Statement(f"{path} rows", fill.text, fill.effect)


def call_another(program, path):
    later = {f"{number}": number for number in NAMES if number > program.frame.routine.number}
    if later:
        yield from call(program, path, program.pick(f"{path} calls", later), *pick_condition(program, path))


def call_in_condition(program, path):
    """The routine changes the tables where there is no statement for it."""
    number = program.frame.routine.number + 1
    if number in NAMES and (routine := routine_of(program, number)).form is FORMS["PL/pgSQL function"]:
        yield Statement(path, f"IF {routine.name}(flag) IS NULL THEN outcome := ''; END IF",
                        lambda: routine.run(program, program.frame.flag))


def recursion(program, path):
    again = Block(call(program, path, program.frame.routine.number, "false", lambda flag: False))
    yield Compound(["IF flag THEN", again, "END IF;"], lambda: program.frame.flag and again.run(program))


def change(program, path):
    return changes.delivered(program, path, pick_work(program, path), changes.change)


def two_texts(program, path):
    return changes.one_of_two_texts(program, path, pick_work(program, path))


def read(program, path):
    key = pick_work(program, path)
    if not program.catalog.find(key.name):
        yield from changes.delivered(program, f"{path}c", key, changes.create)
    if program.catalog.find(key.name):
        yield from readers.read(program, path, key.name)


def compound(program, path):
    yield program.pick(f"{path} block", {"BEGIN": plain_block, "IF": branch, "loop": loop},
                       {"rolled back": rolled_back, "EXIT": left_early, "way out": way_out},
                       {"BEGIN": 0, "IF": 4, "rolled back": 2, "EXIT": 0.5, "way out": 1})(program, path)


def steps(program, block):
    depth = block.count(".")
    kinds = {"nothing": (None, 5), "read": (read, 6), "change": (change, 5), "call": (call_another, 1.2),
             "block": (compound, 3 if depth + 1 < len(STEPS_BY_DEPTH) else 0),
             "two texts": (two_texts, 0.6 * program.tangled), "recursion": (recursion, 0.2 * program.tangled),
             "call in a condition": (call_in_condition, 0.2 * program.tangled)}
    # Short programs pass more often, and only one that passes can show a fault.
    idle = program.draft.pick("length", {"short": 0.5, "long": 0.1}, weights=[2, 1])
    for position in range(1, STEPS_BY_DEPTH[depth] + 1):
        path = f"{block}.{position}"
        weights = [weight if kind or position > 1 else 0 for kind, weight in kinds.values()]
        kind, _ = program.draft.pick(path, kinds, idle if position > 1 else 0, weights)
        if kind:
            yield from kind(program, path)


def probe_steps(program):
    first = program.chance("first flag", 0.5)
    called = [1] + [number for number, share in ((2, 0.5), (3, 0.15))
                    if program.chance(f"probe calls {number}", share)]
    rounds = program.draft.pick("rounds", {"one": 1, "two": 2, "three": 3}, weights=[0, 3, 1])
    for turn, flag in enumerate([first, not first, first][:rounds]):
        for number in called:
            yield from call(program, f"round {turn} of {number}", number, str(flag).lower(),
                            lambda _, flag=flag: flag)


def build(draft):
    program = Program(draft)
    probe = Routine(0, "<probe>", PROBE, probe_steps(program))
    probe.run(program, None)
    routines = [routine.definition(program) for routine in (*program.routines.values(), probe)]
    text = " ".join(routines)
    # A name that a routine only spells out matters if a stored table has it too.
    setup = [f"CREATE TABLE {name} ({definitions(columns)});\nINSERT INTO {name} VALUES {rows}"
             for name, (columns, rows) in program.stored.items()
             if name == SALES or name[:-1] in text or name == SHOPS and "<shop_rank" in text]
    setup += [definition for name, definition in HELPERS.items() if name[:-1] in text]
    # Then a statement can depend on the rename without having any old name.
    keeps_name = program.chance("the stored table keeps its name", 0.4 * program.tangled)
    for statement in (*setup, "SET check_function_bodies = off", *routines, "RESET check_function_bodies"):
        draft.add(statement.replace(SALES, in_new_style(SALES)) if keeps_name else statement)
    draft.statements = [statement.expandtabs(2) for statement in draft.statements]
    # The probe only calls routines, so no warning about what a client may see is an excuse.
    draft.watched.clear()
