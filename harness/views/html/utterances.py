"""The utterances of one test set that a report shows, within its share of the file's size."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, zip_longest

import numpy as np
from markupsafe import Markup

from harness.comparison.runs import AnalyzedRun
from harness.transcripts.alignment import Alignment
from harness.transcripts.wording import clipped
from harness.views.blocks import Block, TableBlock, Topic
from harness.views.html.columns import blocks
from harness.views.html.environment import render
from harness.views.html.examples import ExampleFinder


@dataclass
class Listing:
    number: int
    """Of the test set on the page, for anchors."""
    name: str
    sides: Sequence[AnalyzedRun]
    """The baseline, if there is one, and the candidate."""
    where: Sequence[Block]
    why: Sequence[Block]
    articles: list[Markup] = field(default_factory=list)
    links: dict[Topic, tuple[int, int]] = field(default_factory=dict)
    """For each topic that an article shows: its number, and the row of its best example."""

    @cached_property
    def ids(self) -> Sequence[str]:
        return self.sides[0].run.references.labels

    def fill(self, count: int, size: float) -> float:
        """Add up to `count` utterances in up to `size` bytes, and return the bytes used."""
        finder = ExampleFinder(self.sides)
        tables = [block for block in (*self.where, *self.why) if isinstance(block, TableBlock)]
        found = {r.topic: finder.find(r.topic) for table in tables for r in table.rows if r.topic}
        rows = _ranked(finder, [each.examples for each in found.values()], count)
        covered = [set(np.intersect1d(rows, each.rows).tolist()) for each in found.values()]
        streams = (chain.from_iterable(side.run.alignments(rows)) for side in self.sides)
        shown: dict[int, Markup] = {}
        used = 0
        for row, *alignments in zip(rows, *streams, strict=True):
            tags = [f"t{self.number}-{n}" for n, own in enumerate(covered) if row in own]
            html = self._article(alignments, tags, 0.8 * (size - used) / (len(rows) - len(shown)))
            if shown and used + len(html.encode()) > size:
                break
            shown[row], used = html, used + len(html.encode())
        order = sorted(shown, key=lambda row: (-finder.change[row], -finder.errors[-1][row], row))
        self.articles = [shown[row] for row in order]
        for number, (topic, evidence) in enumerate(found.items()):
            for row in [r for r in (*evidence.examples, *covered[number]) if r in shown][:1]:
                self.links[topic] = number, row
        return used

    def _article(self, alignments: Sequence[Alignment], tags: list[str], size: float) -> Markup:
        """Return an utterance's HTML: its worst passage, and as many more as fit in `size`."""
        row, references = alignments[0].row, self.sides[0].run.references
        raw = [references.texts[row], *(each.hypothesis_text for each in alignments)]
        passages, direction = blocks(alignments), _direction(raw[0] or raw[-1])
        new_errors = [sum(stretch.kind == "new" for stretch in each) for each in passages]
        kept: dict[int, Markup] = {}
        for n in sorted(range(len(passages)), key=lambda n: -new_errors[n]):
            kept[n] = render("passage", passage=passages[n], direction=direction)
            if (size := size - len(kept[n].encode())) < 0:
                break
        return render(
            "utterance",
            listing=self,
            row=row,
            tags=[*tags, *sorted({stretch.kind for each in passages for stretch in each})],
            kept=kept,
            passages=len(passages),
            raw=[clipped(text, int(max(500, min(len(text), size / 6)))) for text in raw],
        )


def _ranked(finder: ExampleFinder, examples: list[list[int]], count: int) -> list[int]:
    """Return the worst, examples of each topic, then three that got worse for each improved one."""
    rising = np.argsort(-finder.change, kind="stable")
    worse = [row for row in rising[:count].tolist() if finder.change[row] > 0]
    better = [row for row in rising[::-1][:count].tolist() if finder.change[row] < 0]
    order = chain(
        worse[:6],
        *islice(zip_longest(*examples), 2),
        *zip_longest(worse[::3], worse[1::3], worse[2::3], better),
        np.argsort(-finder.errors[-1], kind="stable")[:count].tolist(),
    )
    return [row for row in dict.fromkeys(order) if row is not None][:count]


def _direction(text: str) -> str:
    classes = [unicodedata.bidirectional(letter) for letter in text[:400]]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"
