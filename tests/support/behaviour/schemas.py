"""The schema of each seed, and the case file that repeats it."""

import json
import random

from support.behaviour import captures, commands, computed, languages, queries, stand_ins, triggers, values
from support.behaviour.draft import Draft, Profile
from support.behaviour.programs import flow

SEEDS_PER_PROFILE = 100

# A builder and its weight. Those that need a database of their own are rare, because that is slow.
FAMILIES = {
    "value": (values.build, 45),
    "query": (queries.build, 24),
    "command": (commands.build_command, 12),
    "made table": (commands.build_made_table, 4),
    "shared table": (commands.build_shared_table, 2),
    "program": (flow.build, 4),
    "dead statement": (commands.build_dead_statement, 1),
    "computed SQL": (computed.build_pieces, 6),
    "numbered tables": (computed.build_numbered_tables, 2),
    "out of reach": (computed.build_out_of_reach, 1),
    "role command": (computed.build_role_command, 2),
    "passed name": (computed.build_passed_name, 2),
    "other language": (languages.build, 2),
    "handed over": (commands.build_handed_over, 1),
    "setting": (commands.build_setting, 1.5),
    "event trigger": (commands.build_event_trigger, 0.1),
    "key word": (commands.build_key_word, 0.2),
    "trigger data": (triggers.build, 6),
    "overload": (captures.build_overload, 4),
    "capture": (captures.build_capture, 4),
    "order": (captures.build_order, 0.6),
}
WITH_STAND_INS = {"old client's write": (stand_ins.build_write, 20),
                  "old client's call": (stand_ins.build_call, 10)}

# An analysis may give up whenever any name of some kind changes. Runs that rename only a few kinds show
# whether it asks about the right ones.
FEW_KINDS = [("column",), ("table", "view"), ("routine", "type"), ("schema", "sequence"),
             ("constraint", "index", "trigger", "statistics")]


def profile_of(seed):
    """Each four profiles in a row have both styles, with and without stand-ins."""
    number = seed // SEEDS_PER_PROFILE
    chance = random.Random(number)
    keep_old_names = number % 4 in (1, 2)
    return Profile(style=("snake", "pascal")[number // 2 % 2],
                   kinds=chance.choice(FEW_KINDS) if number % 3 == 2 else (),
                   moves_tables=number % 15 in (3, 10),
                   keep_old_names=keep_old_names, finish=keep_old_names and chance.random() < 0.5,
                   trusted_history=chance.random() < 0.5)


def make_schema(seed, profile, tag="", forced=None):
    draft = Draft(seed, profile, tag, forced)
    families = FAMILIES | (WITH_STAND_INS if profile.keep_old_names else {})
    build, _ = draft.pick("family", families, weights=[weight for _, weight in families.values()])
    build(draft)
    return draft


def case_file(draft):
    """In the format of tests/cases/routines."""
    profile = draft.profile
    options = ["--keep-old-names"] * profile.keep_old_names + [f"--accept '{each}'" for each in draft.accept]
    header = {"expect": "refuse",
              "settings": profile.settings() and json.dumps(profile.settings()),
              "args": " ".join(options),
              "then": profile.finish and "finish",
              "told": draft.watched and rf"\b({'|'.join(sorted(draft.watched))})\b",
              "client": draft.client != "SELECT probe()" and draft.client}
    lines = [f"{key}: {value}" for key, value in header.items() if value]
    lines += [f"Give {routine} this body: {body}" for routine, (body, _) in draft.bodies.items()]
    return "".join(f"-- {line}\n" for line in lines) + draft.sql()
