"""Whatever a rename breaks in a made-up schema, a finding has named first. See support/behaviour.

NAMING_SEED is the first seed, and NAMING_SCHEMAS the number of different schemas. NAMING_KINDS is the most
kinds of fault to shrink and print. NAMING_FAMILY makes all schemas of one family. NAMING_BATCH=1 gives each
schema a database of its own, so that none can be refused for another's names.
"""

import collections
import itertools
import os

import pytest

from support.behaviour.rounds import describe_kind, distinct_trials, find_kinds, run_trials, table_of_outcomes

FIRST_SEED = int(os.environ.get("NAMING_SEED", "0"))
SCHEMAS = int(os.environ.get("NAMING_SCHEMAS", "400"))
KINDS = int(os.environ.get("NAMING_KINDS", "10"))
FAMILY = os.environ.get("NAMING_FAMILY") or None
BATCH = int(os.environ.get("NAMING_BATCH", "100"))


def test_no_result_changes_without_a_finding(server):
    trials = list(itertools.islice(distinct_trials(server, FIRST_SEED, FAMILY), SCHEMAS))
    run_trials(server, trials, BATCH)
    print(f"\n{table_of_outcomes(trials)}")

    if faults := [trial for trial in trials if trial.outcome.verdict == "fault"]:
        kinds = [describe_kind(server, *kind) for kind in find_kinds(server, faults, KINDS)]
        pytest.fail("\n".join([f"{len(faults)} of {SCHEMAS} schemas fail.\n", *kinds]), pytrace=False)
    if SCHEMAS >= 400:
        verdicts = collections.Counter(trial.outcome.verdict for trial in trials)
        if not FAMILY:  # Some families are there to be refused.
            assert verdicts["same"] >= SCHEMAS / 3, "too few schemas are renamed for the test to mean much"
        assert verdicts["invalid"] <= SCHEMAS / 20, "too many schemas fail before the rename"
