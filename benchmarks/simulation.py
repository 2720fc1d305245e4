"""How often the gate, a ranking and a history are wrong when the truth is known.

Each trial takes two real systems and swaps their output unit by unit at random, which makes two
systems that are equal by construction. For a regression, the candidate then gets 10% more errors
than the two have on average, spread over its units in proportion to their errors.
"""

from argparse import Namespace
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.timing import header, row
from harness.comparison.difference import LEVEL, main_rows, tally_rows
from harness.comparison.ranking import rank
from harness.comparison.steps import find_changes
from harness.comparison.units import group_by
from harness.gate import Contest, Options, decide
from harness.gate.policy import Policy, Rules, Verdict
from harness.scoring.run import Run
from harness.transcripts.counts import Tally
from harness.transcripts.model import Transcripts
from harness.workflow.scores import score_each

TRIALS = 3000
SYSTEMS = "amazon", "google", "microsoft", "rev-kaldi"
DESIGNS = ("speaker", 10), ("speaker", 40), ("speaker", 467), ("call", 44)
TRUTHS = "equal", "10% worse"


def verdict(like: Run, baseline: np.ndarray, candidate: np.ndarray) -> Verdict:
    """The real gate, on a test set with one row of counts for each unit."""
    names = [str(n) for n in range(len(baseline))]
    references = Transcripts("simulation", [""] * len(names), names)
    old, new = (
        replace(like, references=references, outputs=references, tally=Tally(*rows.T.tolist()))
        for rows in (baseline, candidate)
    )
    policy = Policy(default=Rules(allow_copy=True))  # The counts are made up, and have no texts.
    return decide([Contest("simulation", old, new)], policy, Options()).verdict


def simulate(runs: list[Run], field: str, size: int, truth: str, trials: int) -> Counter[Verdict]:
    rng = np.random.default_rng(2021)
    groups = group_by(field, runs[0].references.fields[field])
    pairs = list(combinations([groups.sums(tally_rows(run.tally)) for run in runs], 2))
    verdicts: Counter[Verdict] = Counter()
    for trial in range(trials):
        chosen = rng.choice(groups.count, size, replace=False)
        a, b = (rows[chosen] for rows in pairs[trial % len(pairs)])
        swap = rng.random((size, 1)) < 0.5
        baseline, candidate = np.where(swap, a, b), np.where(swap, b, a)
        if truth != "equal":
            errors = (a + b)[:, 1:].sum(axis=1) / 2
            candidate[:, 3] += rng.multinomial(round(errors.sum() / 10), errors / errors.sum())
        verdicts[verdict(runs[0], baseline, candidate)] += 1
    return verdicts


def main(options: Namespace, folder: Path) -> None:
    data = options.data / "short"
    outputs = {name: data / f"{name}.jsonl.gz" for name in SYSTEMS}
    runs = score_each(data / "reference.jsonl.gz", outputs, {})
    verdicts = Verdict.PASS, Verdict.INCONCLUSIVE, Verdict.REGRESSED
    header("Units", "Truth", *verdicts)
    for field, size in DESIGNS:
        for truth in TRUTHS:
            counts = simulate(runs, field, size, truth, TRIALS)
            row(f"{size} {field}s", truth, *(f"{counts[each] / TRIALS:.1%}" for each in verdicts))
    tracking(runs)


def equal_models(pair: list[np.ndarray], count: int, rng: np.random.Generator) -> np.ndarray:
    """Models that take each unit's output from one of two real systems at random."""
    return np.where(rng.random((count, len(pair[0]), 1)) < 0.5, *pair)


def tracking(runs: list[Run]) -> None:
    """How often equal models get a sole winner, a flat history a step, and a real step is found."""
    rng = np.random.default_rng(2021)
    header("Units", "Winner of 2", "Winner of 6", "Step in 60", "Spike in 60", "10% step found")
    for field, size in DESIGNS:
        groups = group_by(field, runs[0].references.fields[field])
        pairs = list(combinations([groups.sums(main_rows(run)) for run in runs], 2))
        counts = np.zeros(5)
        for trial in range(TRIALS // 3):
            chosen = rng.choice(groups.count, size, replace=False)
            models = equal_models([rows[chosen] for rows in pairs[trial % len(pairs)]], 60, rng)
            rankings = [rank({str(n): [models[n]] for n in range(k)}, field) for k in (2, 6)]
            flat = find_changes(models, LEVEL)
            models[22:, :, 0] += rng.binomial(models[22:, :, 0], 0.1)
            found = any(abs(run - 22) <= 1 for run in find_changes(models, LEVEL).steps)
            shown = [*(each.winner for each in rankings), flat.steps, flat.spikes, found]
            counts += list(map(bool, shown))
        row(f"{size} {field}s", *(f"{count / (TRIALS // 3):.1%}" for count in counts))
