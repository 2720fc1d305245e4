"""The utterances of one test set that a report shows, within its share of the file's size."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain, islice, zip_longest

from markupsafe import Markup

from harness.comparison.runs import AnalyzedRun
from harness.transcripts.alignment import Alignment
from harness.transcripts.wording import clipped
from harness.views.html.columns import Stretch, blocks
from harness.views.html.environment import environment
from harness.views.html.leads import Key, Keys, Lead

DEFAULT_COUNT = 300
LEADING = 6
"""So many of the worst come before the examples of the lists."""


@dataclass
class Listing:
    """Empty until `fill` is called."""

    number: int
    """Of the test set on the page, for anchors."""
    name: str
    sides: Sequence[AnalyzedRun]
    """The baseline, if there is one, and the candidate."""
    leads: dict[str, list[Lead]]
    others: Iterable[Key]
    """The failure modes and slices on the page."""
    articles: list[Markup] = field(default_factory=list)
    links: dict[Key, tuple[str, str]] = field(default_factory=dict)
    """For each lead that a shown utterance has: its tag, and that utterance's anchor."""

    @property
    def total(self) -> int:
        return self.sides[0].score.utterances

    def fill(self, count: int, size: float) -> float:
        """Add up to `count` utterances in up to `size` bytes. Gives the bytes used."""
        ids = self.sides[0].run.references.labels
        *before, after = (side.run.tally.errors for side in self.sides)
        change = [b - a for a, b in zip(before[0], after, strict=True)] if before else after
        leads = list(chain.from_iterable(self.leads.values()))
        known = dict.fromkeys([*self.others, *(lead.key for lead in leads)])
        tags = {key: f"t{self.number}-{n}" for n, key in enumerate(known)}
        rows = _ranked(
            change, after, [*self._failure_rows(), *(lead.rows for lead in leads)], count
        )
        streams = (chain.from_iterable(side.run.alignments(rows)) for side in self.sides)
        keys, used = Keys(self.sides, ids), 0
        shown: list[tuple[int, int, int, Markup, list[Key]]] = []
        for alignments in zip(*streams, strict=True):
            row = alignments[0].row
            own = [key for key in dict.fromkeys(keys.of(alignments)) if key in tags]
            render = self._renderer(alignments, ids[row], change[row], [tags[key] for key in own])
            share = 1.0
            # The first utterance is shown in any case, if need be only its worst passages.
            while (bytes_ := len((html := render(share)).encode())) > size - used:
                if shown or share < 1e-4:
                    break
                share *= 0.8 * (size - used) / bytes_
            if shown and used + bytes_ > size:
                break
            used += bytes_
            shown.append((-change[row], -after[row], row, html, own))
        for *_, row, html, own in sorted(shown):
            self.articles.append(html)
            for key in own:
                self.links.setdefault(key, (tags[key], f"u{self.number}-{row + 1}"))
        return used

    def _failure_rows(self) -> list[Sequence[int]]:
        diagnoses = [side.analysis.diagnosis for side in reversed(self.sides)]
        failures = (each for found in diagnoses if found for each in found.failures.values())
        return [[example.row for example in failure.examples] for failure in failures]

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


def _ranked(
    change: list[int], errors: list[int], examples: list[Sequence[int]], count: int
) -> list[int]:
    """The worst, then an example of each lead, then three that got worse for each that improved."""
    rows = range(len(change))
    worse = [row for row in nlargest(count, rows, change.__getitem__) if change[row] > 0]
    better = [row for row in nlargest(count, rows, lambda row: -change[row]) if change[row] < 0]
    mixed = zip_longest(worse[::3], worse[1::3], worse[2::3], better)
    by_turns = zip_longest(*examples)
    order = chain(
        worse[:LEADING],
        *islice(by_turns, 2),
        *mixed,
        nlargest(count, rows, errors.__getitem__),
    )
    return [row for row in dict.fromkeys(order) if row is not None][:count]


def _new_errors(passage: list[Stretch]) -> int:
    return sum(stretch.kind == "new" for stretch in passage)


def _direction(text: str) -> str:
    classes = [unicodedata.bidirectional(letter) for letter in text[:400]]
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"
