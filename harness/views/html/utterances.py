"""The utterances of one test set that a report shows, within its share of the file's size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np
from markupsafe import Markup

from harness.comparison.runs import AnalyzedRun
from harness.comparison.units import is_person
from harness.views.blocks import Block, TableBlock, Topic
from harness.views.html.articles import Article
from harness.views.html.audio import Players
from harness.views.html.environment import macro
from harness.views.html.examples import Evidence, ExampleFinder
from harness.views.html.lanes import Lanes
from harness.views.html.names import short_paths

LEAST_EXAMPLES = 3


@dataclass(frozen=True)
class Link:
    """From a topic to the utterances that show it."""

    tag: str
    """They carry it, for the page's filter."""
    anchor: str
    """Of the best example."""
    shown: int
    total: int
    improved: bool


@dataclass
class Listing:
    number: int
    """Of the test set on the page, for anchors."""
    name: str
    sides: Sequence[AnalyzedRun]
    """The baseline, if there is one, and the candidate."""
    where: Sequence[Block]
    why: Sequence[Block]
    speaker_tables: Sequence[Block]
    lanes: Lanes | None
    folded: bool = False
    """Whether its tables start closed, because other test sets matter more."""
    pinned: bool = False
    """Whether its first side is the pinned release, in place of the baseline."""
    articles: dict[int, Article] = field(default_factory=dict)
    """By row, the most needed first."""
    html: dict[int, Markup] = field(default_factory=dict)
    """By row, in the order of the page."""
    links: dict[Topic, Link] = field(default_factory=dict)

    @property
    def has_words(self) -> bool:
        return self.sides[-1].score.rate != "der"

    @cached_property
    def speakers(self) -> Sequence[object]:
        """Each utterance's speaker; empty if the test set names none."""
        fields = self.sides[0].run.references.fields
        return next((column for name, column in fields.items() if is_person(name)), ())

    def fill(self, count: int, size: float) -> float:
        """Add up to `count` utterances in up to `size` bytes, and return the bytes used."""
        finder, weights = ExampleFinder(self.sides), dict(self._topics())
        found = {topic: finder.find(topic) for topic in weights}
        rows = _chosen(finder, [(weights[topic], each) for topic, each in found.items()], count)
        tags = {topic: f"t{self.number}-{n}" for n, topic in enumerate(found, 1)}
        covered = {topic: each.among(rows) for topic, each in found.items()}
        labels = self.sides[0].run.references.labels
        short = short_paths(labels[row] for row in rows)
        streams = (chain.from_iterable(side.run.alignments(rows)) for side in self.sides)
        html: dict[int, Markup] = {}
        lengths = {row: self.sides[0].run.tally[row].reference_words + 1 for row in rows}
        used, words_left = 0, sum(lengths.values())
        for row, *alignments in zip(rows, *streams, strict=True):
            own = {topic: tag for topic, tag in tags.items() if row in covered[topic]}
            # A passage may overshoot its article's share, so some room is kept for the last ones.
            share = 0.85 * (size - used) * lengths[row] / words_left
            words_left -= lengths[row]
            article = Article(
                f"u{self.number}-{row + 1}",
                short.get(labels[row], labels[row]),
                alignments,
                own,
                share,
            )
            text = macro("utterance", "article")(self, article)
            if (used := used + len(text.encode())) > size and html:
                break
            html[row], self.articles[row] = text, article
        order = sorted(html, key=lambda row: (-finder.change[row], -finder.errors[-1][row], row))
        self.html = {row: html[row] for row in order}
        for topic, each in found.items():
            if shown := covered[topic] & html.keys():
                best = self.articles[next((r for r in each.examples if r in shown), min(shown))]
                link = Link(tags[topic], best.anchor, len(shown), len(each.rows), each.improved)
                self.links[topic] = link
        return used

    def _topics(self) -> Iterator[tuple[Topic, int]]:
        """Yield each topic of the tables, and a weight that is lowest for the most important."""
        for block in (*self.where, *self.why):
            for rank, row in enumerate(block.rows if isinstance(block, TableBlock) else ()):
                if row.topic:
                    yield row.topic, (rank + 1) * (3 if row.topic[0] in ("edit", "keyword") else 1)


def add_players(listings: Sequence[Listing], players: Players) -> None:
    """Give each passage a player. Every utterance gets its first before any gets a second."""
    wanted = [
        (turn, rank, listing, article, passage)
        for listing in listings
        for rank, article in enumerate(listing.articles.values())
        for turn, passage in enumerate(article.aligned)
    ]
    for turn, _, listing, article, passage in sorted(wanted, key=lambda each: each[:2]):
        # Without times, the first player is that of the whole utterance.
        if turn == 0 or any(each.times for each in article.players.values()):
            runs, text = [side.run for side in listing.sides], article.text
            if player := players.player(runs, article.row, text.words, text.extent(passage)):
                article.add_player(passage, player)
    for listing in listings:
        for row, article in listing.articles.items():
            listing.html[row] = macro("utterance", "article")(listing, article)


def _chosen(finder: ExampleFinder, topics: Sequence[tuple[int, Evidence]], count: int) -> list[int]:
    """Return the rows to show, most needed first.

    Lists take turns: each topic's examples, the utterances that got worse, and those that got
    better. Every topic gets a few, and then the lower a list's weight, the more often it is next.
    """
    rising = np.argsort(-finder.change, kind="stable")
    worse = [row for row in rising[:count].tolist() if finder.change[row] > 0]
    better = [row for row in rising[::-1][:count].tolist() if finder.change[row] < 0]
    turns = [(n / 3 - 2, row) for n, row in enumerate(worse)]
    turns += [(2.0 * n, row) for n, row in enumerate(better)]
    for weight, evidence in topics:
        for n, row in enumerate(evidence.examples):
            turns.append((n / LEAST_EXAMPLES if n < LEAST_EXAMPLES else n * weight, row))
    most_errors = np.argsort(-finder.errors[-1], kind="stable")[:count].tolist()
    turns.sort(key=lambda turn: turn[0])
    return list(dict.fromkeys([*(row for _, row in turns), *most_errors]))[:count]
