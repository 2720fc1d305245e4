"""The utterances of one test set that a report shows, within its share of the file's size."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain, islice, zip_longest

import numpy as np
from markupsafe import Markup

from harness.comparison.runs import AnalyzedRun
from harness.transcripts.alignment import Alignment
from harness.transcripts.wording import clipped
from harness.views.blocks import Block, TableBlock, Topic
from harness.views.html.columns import Stretch, blocks
from harness.views.html.environment import environment
from harness.views.html.examples import ExampleFinder

DEFAULT_COUNT = 300
LEADING = 6
"""So many of the worst come before the examples of the lists."""


@dataclass(frozen=True)
class Link:
    """From a topic to the utterances that show it."""

    tag: str
    """They carry it, for the page's filter."""
    anchor: str
    """Of the best of them."""


@dataclass
class Listing:
    """Empty until `fill` is called."""

    number: int
    """Of the test set on the page, for anchors."""
    name: str
    sides: Sequence[AnalyzedRun]
    """The baseline, if there is one, and the candidate."""
    where: Sequence[Block]
    why: Sequence[Block]
    articles: list[Markup] = field(default_factory=list)
    links: dict[Topic, Link] = field(default_factory=dict)

    def fill(self, count: int, size: float) -> float:
        """Add up to `count` utterances in up to `size` bytes, and return the bytes used."""
        ids, finder = self.sides[0].run.references.labels, ExampleFinder(self.sides)
        tables = [block for block in (*self.where, *self.why) if isinstance(block, TableBlock)]
        found = {r.topic: finder.find(r.topic) for table in tables for r in table.rows if r.topic}
        rows = _ranked(finder, [each.examples for each in found.values()], count)
        tags = {topic: f"t{self.number}-{n}" for n, topic in enumerate(found)}
        covered = {topic: set(np.intersect1d(rows, e.rows).tolist()) for topic, e in found.items()}
        streams = (chain.from_iterable(side.run.alignments(rows)) for side in self.sides)
        shown: dict[int, Markup] = {}
        used = 0
        for row, *alignments in zip(rows, *streams, strict=True):
            own = [tags[topic] for topic in found if row in covered[topic]]
            render = self._renderer(alignments, ids[row], int(finder.change[row]), own)
            share = 1.0
            # The first utterance is shown in any case, if need be only its worst passages.
            while (bytes_ := len((html := render(share)).encode())) > size - used:
                if shown or share < 1e-4:
                    break
                share *= 0.8 * (size - used) / bytes_
            if shown and used + bytes_ > size:
                break
            used += bytes_
            shown[row] = html
        order = sorted(shown, key=lambda row: (-finder.change[row], -finder.errors[-1][row], row))
        self.articles = [shown[row] for row in order]
        for topic, evidence in found.items():
            for row in [r for r in (*evidence.examples, *covered[topic]) if r in shown][:1]:
                self.links[topic] = Link(tags[topic], f"u{self.number}-{row + 1}")
        return used

    def _renderer(
        self, alignments: Sequence[Alignment], label: str, change: int, tags: list[str]
    ) -> Callable[[float], Markup]:
        """A function from the share of the utterance to show to its HTML."""
        template, row = environment().get_template("utterance.html.j2"), alignments[0].row
        passages = blocks(alignments)
        raw = [self.sides[0].run.references.texts[row], *(a.hypothesis_text for a in alignments)]

        def render(share: float) -> Markup:
            wanted = max(1, int(share * len(passages)))
            kept = nlargest(wanted, range(len(passages)), lambda n: _new_errors(passages[n]))
            return Markup(
                template.render(
                    listing=self,
                    anchor=f"u{self.number}-{row + 1}",
                    row=row,
                    label=label,
                    change=change,
                    tags=tags,
                    counts=[side.run.tally[row] for side in self.sides],
                    kinds=sorted({stretch.kind for each in passages for stretch in each}),
                    blocks=[passages[n] for n in sorted(kept)],
                    worst=passages[kept[0]],
                    all_blocks=len(passages),
                    raw=[clipped(text, max(500, int(share * len(text)))) for text in raw],
                    direction=_direction(raw[0] or raw[-1]),
                )
            )

        return render


def _ranked(finder: ExampleFinder, examples: list[list[int]], count: int) -> list[int]:
    """Return the worst, examples of each topic, then three that got worse for each improved one."""
    rising = np.argsort(-finder.change, kind="stable")
    worse = [row for row in rising[:count].tolist() if finder.change[row] > 0]
    better = [row for row in rising[::-1][:count].tolist() if finder.change[row] < 0]
    order = chain(
        worse[:LEADING],
        *islice(zip_longest(*examples), 2),
        *zip_longest(worse[::3], worse[1::3], worse[2::3], better),
        np.argsort(-finder.errors[-1], kind="stable")[:count].tolist(),
    )
    return [row for row in dict.fromkeys(order) if row is not None][:count]


def _new_errors(passage: list[Stretch]) -> int:
    return sum(stretch.kind == "new" for stretch in passage)


def _direction(text: str) -> str:
    classes = [unicodedata.bidirectional(letter) for letter in text[:400]]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"
