"""One rate of plain texts in one language, without the work of telling S, D and I apart."""

from collections.abc import Iterable

from harness import align
from harness.normalizers import Normalizer, join_words
from harness.scoring.batches import TASK_CHARACTERS, batches
from harness.scoring.texts import WordLists, as_compared


def word_errors(references: list[str], outputs: list[str], rules: Normalizer) -> tuple[int, int]:
    """Return S + D + I, and N."""
    return align.count_errors(_tokens(references, outputs, rules))


def character_errors(
    references: list[str], outputs: list[str], rules: Normalizer
) -> tuple[int, int]:
    """Return the character edits, and the characters of the references."""
    errors = length = 0
    for rows in batches(references, outputs, size=TASK_CHARACTERS):
        said, heard = references[rows], outputs[rows]
        if not (rules.words is str.split and _is_single_spaced(said + heard)):
            said, heard = joined(_tokens(said, heard, rules), rules)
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
    return "  " not in text and text.isprintable()  # No other white space is printable.
