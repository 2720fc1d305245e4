"""One utterance as HTML. A long recording keeps its worst passages, within a size."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from harness.transcripts.alignment import Alignment
from harness.views.blocks import Topic
from harness.views.html.columns import PASSAGE_WORDS, AlignedText
from harness.views.html.environment import macro


class Article:
    """`tags` names the topics that the utterance shows, and `size` is about its most bytes."""

    def __init__(
        self, anchor: str, alignments: Sequence[Alignment], tags: Mapping[Topic, str], size: float
    ) -> None:
        self.anchor, self.tags = anchor, tags
        self.text = text = AlignedText(alignments)
        self.row = alignments[0].row
        self.kinds: set[str] = set()
        """The kinds of error that it shows."""
        self.aligned: dict[int, Markup] = {}
        order = text.by_change()
        self.worst = order[0]
        size = self._align([self.worst, *self._with_edits()], size)
        # The rest of the reference costs little, and lets a search find any place.
        plain = len(" ".join(text.words).encode()) if len(self.aligned) < text.passages else 0
        self.has_plain = plain < size
        size = self._align(order, size - plain * self.has_plain)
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
        end = min((passages[-1] + 1) * PASSAGE_WORDS, len(self.text.words))
        return f"{passages[0] * PASSAGE_WORDS + 1:,} to {end:,}"

    def anchor_at(self, position: int) -> str:
        """Return the anchor of the passage that holds a reference word, or else the article's."""
        number = self.text.passage_at(position)
        shown = self.text.passages > 1 and (number in self.aligned or self.has_plain)
        return f"{self.anchor}-p{number + 1}" if shown else self.anchor

    def _align(self, passages: Sequence[int], size: float) -> float:
        """Lay out passages until the size is used, and return what is left of it."""
        for number in passages:
            if number not in self.aligned and (size > 0 or not self.aligned):
                runs = self.text.runs(number)
                self.kinds.update(stretch.kind for _, run in runs for stretch in run)
                self.aligned[number] = macro("utterance", "passage")(self, runs)
                size -= len(self.aligned[number].encode())
        return size

    def _with_edits(self) -> list[int]:
        """Return a passage for each listed error that the utterance is an example of."""
        if self.text.passages == 1:
            return []
        *before, now = ({*edits} for edits in self.text.edits)
        changed = sorted(now ^ before[0] if before else now)
        found = {("edit", said, heard): passage for passage, said, heard in reversed(changed)}
        return [found[topic] for topic in self.tags if topic in found]

    def tags_of(self, cells: Sequence[tuple[str, bool]]) -> str:
        """Return the tags of the listed errors that a column shows."""
        topics = dict.fromkeys(("edit", cells[0][0], word) for word, wrong in cells if wrong)
        return " ".join(self.tags[topic] for topic in topics if topic in self.tags)
