"""Plain text: a transcript on each line, perhaps after an id (Kaldi) or before one (trn)."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from harness.formats import markup
from harness.formats.files import File, split_name
from harness.formats.names import looks_like_id
from harness.formats.nist import trn
from harness.formats.table import Table, at

_SAMPLE = 500
_SPELLING_ALPHABETS = (
    "alpha|alfa|bravo|charlie|delta|echo|foxtrot|golf|hotel|india|juliett?|kilo|lima|mike|november"
    "|oscar|papa|quebec|romeo|sierra|tango|uniform|victor|whiske?y|x-?ray|yankee|zulu|beta|gamma"
    "|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|omicron|pi|rho|sigma|tau|upsilon|phi|chi"
    "|psi|omega"
)


def read(file: File) -> Table:
    """Read each line as one transcript without an id."""
    texts = list(file.lines())
    markup.check_plain(file, texts, "lines")
    return Table("lines", {"text": texts}, at(file, range(1, len(texts) + 1)))


class PlainText:
    """What the lines of one file show about their ids."""

    def __init__(self, file: File) -> None:
        file.check_rows(file.line_count)
        self.file = file
        self.lines = [line for _, line in file.filled_lines()]
        self.keys = first_words(self.lines)
        """The ids if this is Kaldi text."""
        ends = [trn.split(line) for line in self.lines[:_SAMPLE] if not line.startswith(";;")]
        tails = [end[0] for end in ends if end]
        self.tails = tails if len(tails) > 0.8 * len(ends) else []
        """The first ids if this is trn."""
        self.has_text = self.keys != self.lines
        self.unique = len(set(self.keys)) == len(self.keys)
        self.coded = share(self.keys, looks_like_id)
        """The share of first words that look like ids."""
        self.is_keyed = self.coded == 1 and self.has_text and not _may_be_words(self.keys)
        self._named_text = split_name(file.source.path) == ("text", "")

    @property
    def is_list(self) -> bool:
        """Whether the file lists many utterances, and so is not the text of one recording."""
        return self._named_text or (self.is_keyed and self.unique and len(self.keys) > 1)

    @property
    def is_numbered(self) -> bool:
        return self.keys[0].isdigit() and _count_up(self.keys) and not self._is_all_digits()

    def guess(self) -> tuple[str, bool]:
        """Return "trn", "kaldi" or "lines", and whether this file alone makes that certain."""
        if not self.lines:
            return "lines", True
        if share(self.tails, looks_like_id) > 0.8:
            return "trn", True
        if self.is_keyed:
            return "kaldi", True
        if len(set(self.tails)) == len(self.tails) > 1:
            return "trn", False
        tabbed = share(self.lines, lambda line: re.match(r"\S+\t", line) is not None) > 0.8
        if self.unique and (tabbed or self._named_text):
            return "kaldi", True
        if self.has_text and len(self.keys) >= 5 and self.is_numbered:
            return "kaldi", True
        if self.coded > 0.6 or (self.has_text and self._may_have_ids()):
            return "kaldi", False
        return "lines", True

    def may_have_words_as_ids(self) -> bool:
        """Return whether first words that all differ, and that two files share, may be ids."""
        keys = self.keys
        seconds = [words[1] for line in self.lines[:20] if len(words := line.split(None, 2)) > 2]
        return (
            len(keys) >= 20  # Speech repeats its first words sooner.
            or all(re.fullmatch(_SPELLING_ALPHABETS, key.lower()) for key in keys)
            or (len(keys) >= 4 and keys == sorted(keys) and min(map(len, keys)) > 2)
            or (
                all(map(str.islower, keys))
                and len(seconds) > 2
                and all(x[0].isupper() and x[:2].strip("'") != "I" for x in seconds)
            )
        )

    def _is_all_digits(self) -> bool:
        return share(self.lines, lambda line: line.replace(" ", "").isdigit()) == 1

    def _may_have_ids(self) -> bool:
        keys = self.keys
        if len(keys) == 1:
            return keys[0] in ("0", "1")
        if len(set(keys)) < 0.8 * len(keys):
            return False
        # `101` and `205`, or `utt-a` and `utt-b`, differ only where a counter would be.
        shapes = Counter(re.sub(r"\d+|(?<=-)\w+$|(?<=[a-z])[A-Z]$", "0", key) for key in keys)
        one_shape = shapes.most_common(1)[0][1] > 0.8 * len(keys)
        return _count_up(keys) or (one_shape and not self._is_all_digits())


def first_words(lines: list[str]) -> list[str]:
    return [words[0] for line in lines if (words := line.split(None, 1))]


def share(values: list[str], test: Callable[[str], bool]) -> float:
    """Return the share of the values that pass the test, judged by a sample."""
    sample = values[:: len(values) // _SAMPLE + 1]
    return sum(map(test, sample)) / max(len(sample), 1)


def _may_be_words(keys: list[str]) -> bool:
    """Return true for a few lines that start with `COVID-19` or `B12`, unlike `S1` and `S2`."""
    shapes = {re.sub(r"\d+", "", key) for key in keys[:10]}
    return len(shapes) == len(keys) and all(
        re.fullmatch(r"[A-Z][A-Za-z]*-?\d{1,3}[A-Za-z]?|\d{5,6}", key) for key in keys
    )


def _count_up(keys: list[str]) -> bool:
    """Return whether the keys are 1, 2, 3 or a, b, c, in any order."""
    if all(re.fullmatch(r"\d{1,9}", key) for key in keys):
        numbers = sorted(map(int, keys))
    elif all(len(key) == 1 for key in keys):
        numbers = sorted(ord(key.lower()[0]) - ord("a") for key in keys)
    else:
        return False
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))
