"""A round of schemas: their outcomes, the kinds of fault among them, and the report."""

import collections
import itertools
import string
from dataclasses import dataclass, field, replace

from support.behaviour.draft import EXTENSIONS, Profile
from support.behaviour.judge import judge
from support.behaviour.schemas import FAMILIES, SEEDS_PER_PROFILE, case_file, make_schema, profile_of

TAGS = ["zq" + "".join(pair) for pair in itertools.product(string.ascii_lowercase, repeat=2)]
VERDICTS = ("same", "warned", "refused", "invalid", "fault")
# Another option for one of these would make another schema, not a simpler one.
NEVER_SIMPLER = ("family", "object", "origin", "taken as")
SHRUNK_AT_ONCE = 40


@dataclass
class Trial:
    seed: int
    profile: Profile
    choices: dict = field(default_factory=dict)
    outcome: object = None

    def draft(self, tag=""):
        return make_schema(self.seed, self.profile, tag, self.choices)

    def essentials(self):
        """The choices that are not the simplest, and those that say what the schema is about."""
        draft = self.draft()
        return {choice: option for choice, option in draft.choices.items()
                if option != draft.simplest[choice] or choice in NEVER_SIMPLER}


def run_trials(server, trials, batch_size=SEEDS_PER_PROFILE, until=None):
    by_profile = collections.defaultdict(list)
    for trial in trials:
        by_profile[trial.profile].append(trial)
    for alike in by_profile.values():
        for start in range(0, len(alike), batch_size):
            drafts = {trial.draft(tag): trial for trial, tag in zip(alike[start:start + batch_size], TAGS)}
            for draft, outcome in judge(server, list(drafts), until).items():
                drafts[draft].choices, drafts[draft].outcome = draft.choices, outcome


def distinct_trials(server, first_seed, family=None):
    """Leaves out the seeds that need an extension which the server lacks, such as PL/Perl."""
    if family not in (None, *FAMILIES):
        raise ValueError(f'there is no family "{family}"; choose one of: {", ".join(FAMILIES)}')
    with server.database(extension=False) as db:
        missing = set(EXTENSIONS.values()) - set(db.column("SELECT name FROM pg_available_extensions"))
    seen = set()
    for seed in itertools.count(first_seed):
        draft = make_schema(seed, profile_of(seed), forced={"family": family})
        if (text := draft.sql() + draft.client) not in seen and not missing & draft.made:
            seen.add(text)
            yield Trial(seed, draft.profile, draft.choices)


def simpler_trials(fault):
    """Each has one choice at its simplest. The caller changes `fault` to those that still fail.

    A step of a program may be needed only by a later one, so the choices are gone through until none helps.
    """
    tried = set()
    while True:
        at_first = fault.choices
        for choice in [choice for choice in fault.essentials() if choice not in NEVER_SIMPLER]:
            simpler = replace(fault, choices=fault.choices | {choice: fault.draft().simplest.get(choice)})
            text = case_file(simpler.draft())
            if text == case_file(fault.draft()):
                fault.choices = simpler.draft().choices
            elif text not in tried:
                tried.add(text)
                yield simpler
        if fault.choices == at_first:
            return


def shrink(server, faults):
    """Makes each profile and each choice the simplest that still fails in the same way."""
    def try_out(changes):
        stages = {fault.outcome.stage for fault, _ in changes}
        until = stages.pop() if len(stages) == 1 else None
        run_trials(server, [simpler for _, simpler in changes], until=until)
        for fault, simpler in changes:
            if (simpler.outcome.verdict, simpler.outcome.stage) == ("fault", fault.outcome.stage):
                vars(fault).update(vars(simpler))

    for plain in (Profile(), Profile(keep_old_names=True), Profile(style="pascal")):
        try_out([(fault, replace(fault, profile=plain)) for fault in faults
                 if fault.profile not in (Profile(), plain)
                 and plain.keep_old_names <= fault.profile.keep_old_names
                 and plain.keep_old_names >= fault.draft().uses_old_names
                 and plain.style in ("snake", fault.profile.style)])
    for turn in itertools.zip_longest(*map(simpler_trials, faults)):
        try_out([(fault, simpler) for fault, simpler in zip(faults, turn) if simpler])


def find_kinds(server, faults, most):
    """Up to about `most` shrunk faults, each with the number of faults that have the same essentials."""
    kinds, waiting = [], list(faults)
    while waiting and len(kinds) < most:
        shrunk = [replace(fault) for fault in waiting[:min(SHRUNK_AT_ONCE, most)]]
        shrink(server, shrunk)
        for small in sorted(shrunk, key=lambda small: len(small.essentials())):
            essentials = small.essentials().items()
            alike = [fault for fault in waiting if fault.seed == small.seed or (
                fault.outcome.stage == small.outcome.stage and essentials <= fault.choices.items())]
            if any(fault.seed == small.seed for fault in alike):
                kinds.append((small, len(alike)))
                waiting = [fault for fault in waiting if fault not in alike]
    return kinds


def describe_kind(server, fault, count):
    """Runs it once more, alone and with no tag, as the case file has it."""
    draft = fault.draft()
    alone = judge(server, [draft])[draft]
    outcome = alone if alone.verdict == "fault" else fault.outcome
    lines = [f"Seed {fault.seed} ({count} of its kind): {outcome.stage}: {outcome.detail[:300]}",
             "; ".join(f"{choice}: {option}" for choice, option in fault.essentials().items())]
    if alone.verdict != "fault":
        lines.append(f"That happens only beside other schemas. Alone, the outcome is: {alone.verdict}.")
    if fault.profile.trusted_history:
        lines.append("The database must belong to the role that renames.")
    return "\n".join([*lines, case_file(draft)])


def table_of_outcomes(trials):
    counts = collections.defaultdict(collections.Counter)
    for trial in trials:
        for row in (trial.choices["family"], "all"):
            counts[row][trial.outcome.verdict] += 1
    lines = [f"{'':20}" + "".join(f"{verdict:>9}" for verdict in VERDICTS)]
    for row in sorted(counts, key=lambda row: (row == "all", row)):
        lines.append(f"{row:20}" + "".join(f"{counts[row][verdict]:9}" for verdict in VERDICTS))
    lines.append(f"{'':20}" + "".join(f"{counts['all'][verdict] / len(trials):9.1%}" for verdict in VERDICTS))
    return "\n".join(lines)
