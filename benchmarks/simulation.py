"""How often the gate gives each verdict when the truth is known.

Each trial takes two real systems and swaps their output unit by unit at random, which makes two
systems that are equal by construction. For a regression, the candidate then gets 10% more errors
than the two have on average, spread over its units at random.
"""

from argparse import Namespace
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.timing import header, row
from harness.comparison.difference import tally_rows
from harness.comparison.units import group_by
from harness.gate import Contest, Options, decide
from harness.gate.policy import Policy, Verdict
from harness.scoring.run import Run
from harness.transcripts.counts import Tally
from harness.transcripts.model import Transcripts
from harness.workflow.scores import score_each

TRIALS = 3000
SYSTEMS = "amazon", "google", "microsoft", "rev-kaldi"
DESIGNS = ("speaker", 10), ("speaker", 40), ("speaker", 467), ("call", 44)
TRUTHS = "equal", "10% worse, by words", "10% worse, by errors"


def verdict(like: Run, field: str, baseline: np.ndarray, candidate: np.ndarray) -> Verdict:
    """The real gate, on a test set with one row of counts for each unit."""
    names = [str(n) for n in range(len(baseline))]
    references = Transcripts("simulation", [""] * len(names), names, {field: [*names]})
    old, new = (
        replace(like, references=references, outputs=references, tally=Tally(*rows.T.tolist()))
        for rows in (baseline, candidate)
    )
    return decide([Contest("simulation", old, new)], Policy(), Options()).verdict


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
            weights = errors if truth.endswith("errors") else a[:, 0]
            candidate[:, 3] += rng.multinomial(round(errors.sum() / 10), weights / weights.sum())
        verdicts[verdict(runs[0], field, baseline, candidate)] += 1
    return verdicts


def main(options: Namespace, folder: Path) -> None:
    data = options.data / "short"
    outputs = {name: data / f"{name}.jsonl.gz" for name in SYSTEMS}
    runs = score_each(data / "reference.jsonl.gz", outputs, {})
    header("Units", "Truth", *Verdict)
    for field, size in DESIGNS:
        for truth in TRUTHS:
            counts = simulate(runs, field, size, truth, TRIALS)
            row(f"{size} {field}s", truth, *(f"{counts[each] / TRIALS:.1%}" for each in Verdict))
