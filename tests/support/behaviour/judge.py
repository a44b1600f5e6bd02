"""Puts schemas through apply, a dump and restore, finish and undo, and gives each its outcome.

A database, a dump and a run each have a fixed cost, so many schemas share them. Every name has its schema's
tag, which tells whose finding or error it is. The schemas that apply refuses are dropped, and the rest go on.
What has no tag is found by halving the batch.
"""

import collections
import contextlib
import re
from dataclasses import dataclass

import psycopg2

from support.behaviour.draft import TAG
from support.bodies import restored_copy, rolled_back, rows_of
from support.servers import wait_until

# These say nothing about what an object will do.
IDLE_WARNINGS = ("reconnect", "reserved_word", "unused_pattern")

CHANGED_BY_APPLY = "changed by apply"

AFTER_ENTRY = re.compile(r"\nSET default_table|\n--\n-- PostgreSQL database dump")

DROPS = """
    SELECT format('DROP %%s IF EXISTS %%s CASCADE', kind, identity) FROM (
      SELECT 'SCHEMA', nspname, oid::regnamespace::text FROM pg_namespace
      UNION ALL SELECT CASE relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW'
                                    WHEN 'S' THEN 'SEQUENCE' WHEN 'c' THEN 'TYPE' ELSE 'TABLE' END,
                       relname, oid::regclass::text
        FROM pg_class WHERE oid >= 16384 AND relkind NOT IN ('i', 'I')
      UNION ALL SELECT 'TYPE', typname, oid::regtype::text FROM pg_type WHERE typtype IN ('d', 'e')
      UNION ALL SELECT 'ROUTINE', proname, format('%%s.%%I(%%s)', pronamespace::regnamespace, proname,
                                                  oidvectortypes(proargtypes))
        FROM pg_proc WHERE oid >= 16384
    ) objects (kind, name, identity) WHERE substring(lower(name) FROM 'zq..') = ANY (%s)
    ORDER BY kind = 'SEQUENCE', kind IN ('ROUTINE', 'TYPE')"""


@dataclass(frozen=True)
class Outcome:
    verdict: str  # "same", "warned", "refused", "invalid" or "fault".
    stage: str = ""  # For a fault, what went wrong. For a refusal, the finding's code.
    detail: str = ""


@dataclass(frozen=True)
class Failure:
    """The result of a statement that fails. Messages have names in them, so only the code counts."""
    code: str
    message: str

    def __eq__(self, other):
        return isinstance(other, Failure) and self.code == other.code


class StartAgain(Exception):
    """The database is of no more use to the schemas that have no outcome yet."""


def first_line(error):
    return str(error).strip().split("\n")[0]


def results(db, drafts):
    """What a new session gets from each schema."""
    found = {}
    with contextlib.closing(db.session()) as session:
        for draft in drafts:
            try:
                with rolled_back(session):
                    found[draft] = rows_of(session, draft.client)
            except psycopg2.DatabaseError as error:
                if error.pgcode is None:
                    raise
                found[draft] = Failure(error.pgcode, first_line(error))
    return found


def decisions(drafts, action):
    """The arguments `accept` and `bodies`."""
    bodies = {routine: pair[action == "undo"] for draft in drafts for routine, pair in draft.bodies.items()}
    return [entry for draft in drafts for entry in draft.accept], bodies


class Batch:
    def __init__(self, db, drafts, outcomes):
        self.db, self.profile, self.outcomes = db, drafts[0].profile, outcomes
        self.by_tag = {draft.tag: draft for draft in drafts}

    def open(self):
        return [draft for draft in self.by_tag.values() if draft not in self.outcomes]

    def owner_of(self, *texts):
        if len(self.by_tag) == 1:
            return next(iter(self.by_tag.values()))
        tag = TAG.search(" ".join(filter(None, texts)))
        return self.by_tag.get(tag[0].lower()) if tag else None

    def settle(self, draft, *outcome):
        self.outcomes.setdefault(draft, Outcome(*outcome))

    def drop(self, drafts):
        if not self.open():
            raise StartAgain
        if drops := self.db.column(DROPS, [draft.tag for draft in drafts]):
            self.db.run(";".join(drops))

    def load(self):
        for draft in self.open():
            try:
                self.db.run(draft.sql())
            except psycopg2.DatabaseError as error:
                self.settle(draft, "invalid", "load", first_line(error))
        before = results(self.db, self.open())
        failing = [draft for draft in before if isinstance(before[draft], Failure) and not draft.may_fail]
        for draft in failing:
            self.settle(draft, "invalid", "probe", before[draft].message)
        self.drop(failing)
        return before

    def findings(self, severity):
        return self.db.run("SELECT code, object, message FROM naming.last_findings() WHERE severity = %s",
                           severity)

    def attempt(self, action, sql, *parameters):
        """Returns the schemas that stood in the way, which then have their outcomes."""
        waiting = self.open()
        try:
            self.db.run(sql, *parameters)
            return []
        except psycopg2.DatabaseError as error:
            if error.pgcode is None:
                raise
            said = error.diag.message_detail or ""
            refusals = [finding for finding in self.findings("error") if finding[0] in said]
            for code, name, message in refusals:
                verdict = ("refused", code) if action == "apply" else ("fault", f"{action} is refused")
                self.settle(self.owner_of(name, message), *verdict, f"{code}: {name} {message}")
            if not refusals:
                self.settle(self.owner_of(str(error)), "fault", f"raw error from {action}", first_line(error))
        self.outcomes.pop(None, None)
        if len(self.open()) == len(waiting):
            raise StartAgain
        return [draft for draft in waiting if draft in self.outcomes]

    def apply(self, before):
        """Returns the schemas that a warning speaks for."""
        while refused := self.attempt("apply", "SELECT naming.apply(%s, %s, %s, %s)",
                                      {"naming": self.profile.settings()}, *decisions(self.open(), "apply"),
                                      self.profile.keep_old_names):
            self.drop(refused)
        warned = set()
        for code, name, message in self.findings("warning"):
            draft = self.owner_of(name, message)
            if draft is None or code in IDLE_WARNINGS:
                continue
            # A statement that is called dead must not be one that works.
            if "is broken already" in message and not isinstance(before[draft], Failure):
                continue
            # What an old client cannot do is no excuse for a routine, unless the warning names one.
            if code == "stand_in" and not draft.uses_old_names and not re.search(r'[\w"]\(', name + message):
                continue
            if draft.watched & set(re.findall(r"\w+", f"{name} {message}")):
                warned.add(draft)
        return warned

    def compare(self, stage, found, expected):
        for draft, result in found.items():
            if result != expected[draft]:
                self.settle(draft, "fault", stage, f"{result}, not {expected[draft]}")

    def definitions(self):
        """The entries of a dump, by schema."""
        entries = collections.defaultdict(list)
        for entry in self.db.tool("pg_dump", "--schema-only").split("\n--\n-- Name: ")[1:]:
            entry = AFTER_ENTRY.split(entry)[0].strip()
            if "pg_naming" not in entry:
                entries[self.owner_of(entry)].append(entry)
        return {draft: sorted(entries[draft]) for draft in self.open()}

    def go_back(self, action, *arguments):
        if self.attempt(action, f"SELECT naming.{action}({', '.join(['%s'] * len(arguments))})", *arguments):
            raise StartAgain

    def run(self, until):
        before = self.load()
        definitions = {} if until == CHANGED_BY_APPLY else self.definitions()
        warned = self.apply(before)
        renamed = self.open()
        after = results(self.db, self.open())
        excused = {draft for draft in warned if after[draft] != before[draft]}
        self.compare(CHANGED_BY_APPLY, {draft: after[draft] for draft in after.keys() - warned}, before)
        if until != CHANGED_BY_APPLY:
            self.restore_and_undo(before, definitions, warned, renamed)
        for draft in self.open():
            self.settle(draft, "warned" if draft in excused else "same")

    def restore_and_undo(self, before, definitions, warned, renamed):
        unwarned = [draft for draft in self.open() if draft not in warned]
        with restored_copy(self.db, stop_on_error=False) as copy:
            restored = results(copy, unwarned)
        if self.profile.finish:
            self.go_back("finish")
            remaining = [draft for draft in unwarned if not draft.uses_old_names]
            self.compare("changed by finish", results(self.db, remaining), before)
        self.go_back("undo", *decisions(renamed, "undo"))
        self.compare("changed by undo", results(self.db, self.open()), before)
        for draft, now in self.definitions().items():
            if changed := set(now) ^ set(definitions[draft]):
                self.settle(draft, "fault", "another dump after undo", min(changed))

        # Some schemas do not survive a restore even without a rename.
        if doubtful := [draft for draft in self.open()
                        if restored.get(draft, before[draft]) != before[draft]]:
            with restored_copy(self.db, stop_on_error=False) as copy:
                unrenamed = results(copy, doubtful)
            self.compare("changed in a restored copy", {draft: restored[draft] for draft in doubtful},
                         unrenamed)


def answers(db):
    with contextlib.suppress(psycopg2.DatabaseError):
        return db.value("SELECT true")


def judge_together(server, drafts, outcomes, until):
    # Another owner could write the history, so undo has to prove what it finds there.
    owner = "" if drafts[0].profile.trusted_history else "OWNER pg_monitor"
    with server.database(owner) as db, contextlib.suppress(StartAgain):
        # After a crash the server first ends the other sessions, and only then recovers.
        bystander = db.session()
        answers(bystander)
        try:
            Batch(db, drafts, outcomes).run(until)
        except psycopg2.DatabaseError as error:
            if error.pgcode is not None:
                raise
            wait_until(lambda: not answers(bystander))
            wait_until(lambda: answers(bystander))
            if len(drafts) == 1:
                outcomes[drafts[0]] = Outcome("fault", "the server crashed", first_line(error))
    rest = [draft for draft in drafts if draft not in outcomes]
    half = len(rest) // 2 if len(rest) == len(drafts) else 0
    for part in filter(None, (rest[:half], rest[half:])):
        judge_together(server, part, outcomes, until)


def judge(server, drafts, until=None):
    """The outcome of each of these schemas, which have one profile and different tags.

    `until` is the stage of the faults that are looked for. What comes after it may be left out.
    """
    outcomes = {}
    shared = [draft for draft in drafts if not draft.alone]
    for batch in filter(None, [shared, *([draft] for draft in drafts if draft.alone)]):
        judge_together(server, batch, outcomes, until)
    return outcomes
