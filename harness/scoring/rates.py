"""One rate of plain texts in one language, without the work of telling S, D and I apart."""

from collections.abc import Iterable

from harness import align
from harness.normalizers import Normalizer, join_words
from harness.scoring.batches import TASK_CHARACTERS, batches
from harness.scoring.texts import WordLists, as_compared

_BULK_BATCHES = 4
"""With fewer, counting is over before NumPy has loaded."""
_OTHER_SPACES = (
    "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
"""All at which `str.split` splits, but for the space."""


def word_errors(references: list[str], outputs: list[str], rules: Normalizer) -> tuple[int, int]:
    """Return S + D + I, and N."""

    def texts(rows: slice) -> tuple[list[str], list[str]]:
        said, heard = references[rows], outputs[rows]
        if _has_other_spaces("".join(said + heard)):
            return joined(_tokens(said, heard, rules), rules)
        return said, heard

    if rules.words is str.split:
        parts = batches(references, outputs, size=TASK_CHARACTERS)
        if len(parts) >= _BULK_BATCHES:
            return align.bulk.count_errors(texts, parts, by_word=True)
    return align.count_errors(_tokens(references, outputs, rules))


def character_errors(
    references: list[str], outputs: list[str], rules: Normalizer
) -> tuple[int, int]:
    """Return the character edits, and the characters of the references."""

    def texts(rows: slice) -> tuple[list[str], list[str]]:
        said, heard = references[rows], outputs[rows]
        if rules.words is str.split and _is_single_spaced(said + heard):
            return said, heard
        return joined(_tokens(said, heard, rules), rules)

    parts = batches(references, outputs, size=TASK_CHARACTERS)
    if rules.words is str.split and len(parts) >= _BULK_BATCHES:
        return align.bulk.count_errors(texts, parts, by_word=False)
    errors = length = 0
    for said, heard in map(texts, parts):
        errors += sum(align.character_distances(said, heard))
        length += sum(map(len, said))
    return errors, length


def joined(pairs: Iterable[WordLists], rules: Normalizer) -> tuple[list[str], list[str]]:
    """Return the references and the outputs as the texts whose characters are compared."""
    join = " ".join if rules.name == "none" else join_words  # Under `none`, every space stays.
    texts = [join(words) for pair in pairs for words in pair]
    return texts[::2], texts[1::2]


def _tokens(references: list[str], outputs: list[str], rules: Normalizer) -> Iterable[WordLists]:
    return as_compared(map(rules.reference_words, references), map(rules.words, outputs), rules)


def _is_single_spaced(texts: list[str]) -> bool:
    text = " ".join(["", *filter(None, texts), ""])
    return "  " not in text and not _has_other_spaces(text)


def _has_other_spaces(text: str) -> bool:
    return any(map(text.__contains__, _OTHER_SPACES))
