"""How often each measure prefers the output that people preferred, on the shared half of HATS."""

import csv
import re
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from benchmarks.timing import header, row
from harness.comparison.analysis import analyze
from harness.workflow.scores import score_each

MEANING = "meaning_distance"
MIN_VOTES = 5
MAJORITIES = {"Unanimous": 1.0, "70% or more agree": 0.7, "All": 0.0}


class Triple(NamedTuple):
    reference: str
    outputs: tuple[str, str]
    votes: tuple[int, int]

    @property
    def is_held_out(self) -> bool:
        """Whether the weights of `meaning_distance` were chosen without it."""
        words = re.findall(r"\w+(?:'\w+)*", self.reference)
        return crc32(" ".join(words).encode()) % 2 == 1


def read_triples(path: Path) -> list[Triple]:
    with path.open(encoding="utf-8", newline="") as file:
        triples = [
            Triple(r["reference"], (r["hypA"], r["hypB"]), (int(r["nbrA"]), int(r["nbrB"])))
            for r in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]
    return [triple for triple in triples if sum(triple.votes) >= MIN_VOTES]


def losses(
    triples: list[Triple], side: int, normalizer: str, measures: list[str]
) -> dict[str, list[float | None]]:
    """Return each defined measure for one output of each triple, signed so that less is better."""
    references, outputs = [t.reference for t in triples], [t.outputs[side] for t in triples]
    options = {"language": "fr", "normalizer": normalizer}
    [run] = score_each(references, {"output": outputs}, options)
    found = {"wer": [run.tally[n].wer for n in range(len(triples))]}
    for name, measured in analyze(run, measures).measured.items():
        if measured.value is not None and (ratio := measured.measure.ratio):
            sign = -1 if measured.measure.higher_is_better else 1
            parts = map(ratio, *measured.columns)
            found[name] = [sign * part / whole if whole else None for part, whole in parts]
    return found


def agreement(judged: list[tuple[Triple, float | None, float | None]]) -> list[float]:
    """Return the share of triples judged as people did, for each majority. A tie is a miss."""
    shares = []
    for majority in MAJORITIES.values():
        agreed = [
            a is not None and b is not None and (b - a) * (t.votes[0] - t.votes[1]) > 0
            for t, a, b in judged
            if max(t.votes) / sum(t.votes) >= majority
        ]
        shares.append(sum(agreed) / len(agreed))
    return shares


def main(options: Namespace, folder: Path) -> None:
    triples = read_triples(options.data.parent / "hats.tsv")
    meaning = [MEANING] if find_spec("transformers") else []
    header("Measure", *MAJORITIES)
    for normalizer, measures in ("standard", ["all", *meaning]), ("none", ["cer", *meaning]):
        first, second = (losses(triples, side, normalizer, measures) for side in (0, 1))
        for name in (name for name in first if name in second):
            judged = list(zip(triples, first[name], second[name], strict=True))
            label = f"`{name}`" + ", normalizer `none`" * (normalizer == "none")
            row(label, *(f"{share:.0%}" for share in agreement(judged)))
            if (name, normalizer) == (MEANING, "standard"):
                unseen = [each for each in judged if each[0].is_held_out]
                label += f", the {len(unseen)} held-out triples"
                row(label, *(f"{share:.0%}" for share in agreement(unseen)))
    if not meaning:
        print(f'\nFor {MEANING}, install the extra "meaning".')
