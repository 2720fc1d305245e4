"""One utterance as HTML. A long recording keeps its worst passages, within a size."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from harness.transcripts.alignment import Alignment
from harness.views.blocks import Topic
from harness.views.html.audio import Player
from harness.views.html.columns import AlignedText, MarkedWord
from harness.views.html.environment import macro


class Article:
    """`tags` names the topics that the utterance shows, and `size` is about its most bytes."""

    def __init__(
        self,
        anchor: str,
        label: str,
        alignments: Sequence[Alignment],
        tags: Mapping[Topic, str],
        size: float,
    ) -> None:
        self.anchor, self.label, self.tags = anchor, label, tags
        self.text = text = AlignedText(alignments)
        self._listed = {topic[1] for topic in tags if topic[0] == "edit"}
        self.row = alignments[0].row
        self.kinds: set[str] = set()
        """The kinds of error that it shows."""
        self.aligned: dict[int, Markup] = {}
        """The passages that are laid out, the most needed first."""
        self.players: dict[int, Player] = {}
        """By passage. One without times plays the whole utterance."""
        order = text.by_change()
        self.worst = order[0]
        size = self._align([self.worst], size)
        # The rest of the reference costs little, and lets a search find any place.
        plain = len(" ".join(text.words).encode()) if text.passages > 1 else 0
        self.has_plain = plain < size
        size = self._align([*self._with_edits(), *order], size - plain * self.has_plain)
        raw = sum(len(each.hypothesis_text) for each in (alignments[0], *alignments))
        self.has_raw = text.passages == 1 or 2 * raw < size

    @property
    def is_whole(self) -> bool:
        return len(self.aligned) == self.text.passages

    def sections(self) -> list[tuple[bool, list[int]]]:
        """Return the passages before the worst, the worst and those after, with whether to fold."""
        if self.text.passages <= 2:
            return [(False, list(range(self.text.passages)))]
        groups = groupby(range(self.text.passages), lambda number: number != self.worst)
        return [(folded, list(numbers)) for folded, numbers in groups]

    def span(self, passages: Sequence[int]) -> str:
        """Return which words the passages hold, such as "121 to 240"."""
        first, last = self.text.extent(passages[0]), self.text.extent(passages[-1])
        return f"{first.start + 1:,} to {last.stop:,}"

    def add_player(self, passage: int, player: Player) -> None:
        self.players[passage] = player
        self.aligned[passage] = self._passage(passage)

    def _passage(self, number: int) -> Markup:
        runs, player = self.text.runs(number), self.players.get(number)
        self.kinds.update(stretch.kind for _, run in runs for stretch in run)
        return macro("passage", "passage")(
            self.text.direction, runs, self._tags_of, player and player.times
        )

    def _align(self, passages: Sequence[int], size: float) -> float:
        """Lay out passages until the size is used, and return what is left of it."""
        for number in passages:
            if number not in self.aligned and (size > 0 or not self.aligned):
                self.aligned[number] = self._passage(number)
                size -= len(self.aligned[number].encode())
        return size

    def _with_edits(self) -> list[int]:
        """Return a passage for each listed error that the utterance is an example of."""
        if self.text.passages == 1:
            return []
        *before, now = ({*edits} for edits in self.text.edits)
        changed = sorted(now ^ before[0] if before else now)
        found: dict[Topic, int] = {
            ("edit", said, heard): passage for passage, said, heard in reversed(changed)
        }
        found |= {
            topic: self.text.passage_with(topic[-1]) for topic in self.tags if topic[0] == "row"
        }
        return [found[topic] for topic in self.tags if topic in found]

    def _tags_of(self, cells: Sequence[MarkedWord]) -> str:
        """Return the tags of the listed errors that a column shows."""
        if (said := cells[0][0]) not in self._listed:
            return ""
        topics = dict.fromkeys(("edit", said, word) for word, wrong in cells if wrong)
        return " ".join(self.tags[topic] for topic in topics if topic in self.tags)
