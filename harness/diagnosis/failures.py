"""Failure modes: the ways in which a recognizer breaks down, beyond mishearing a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.align.stretches import stretches, word_columns, words_before
from harness.diagnosis.loops import find_loops
from harness.diagnosis.results import INTERNAL, JsonRecord, quote
from harness.diagnosis.scripts import is_other_script
from harness.normalizers import is_unspaced
from harness.transcripts.alignment import DELETION, HIT, INSERTION, Alignment

FAILURE_MODES = {
    "empty_output": "Empty output",
    "words_on_silence": "Words on silence",
    "repetition_loop": "Repetition loop",
    "dropped_passage": "Dropped passage",
    "truncated_ending": "Truncated ending",
    "wrong_script": "Wrong script",
    "dropped_tokens": "Flood of fillers or tags",
}
"""Names and titles."""

PASSAGE_WORDS = 8
ENDING_WORDS = 5
SHORT_ENDING_WORDS = 3
"""Enough where they are at least half of the reference."""
LOOP_ERRORS = 6
STRAY_WORDS = 3
"""So many words beside a gap may be paired inside it or after it by chance."""
LETTERS_PER_WORD = 3
"""The thresholds grow by this where a token is a mere letter, as in Thai."""

_GAP = re.compile(f"D{{2,}}(?:[^D](?:D{{0,2}}[^D]){{0,{STRAY_WORDS - 1}}}D{{3,}})*")
_ENDING = re.compile(f"(?:D*+[^D]){{0,{STRAY_WORDS}}}D*+")


@dataclass(frozen=True)
class Incident(JsonRecord):
    """One failure in one place."""

    id: str
    row: int = field(metadata=INTERNAL)
    errors: int
    position: int
    """The number of reference words before it."""
    text: str
    """The words that were lost, or those that were made up."""


_Span = tuple[str, int, int]
"""A failure mode, and the columns of the alignment where it starts and stops."""


def may_fail(operations: str) -> bool:
    """Tell whether an utterance has enough errors for any failure. Most have not."""
    errors = len(operations) - operations.count(HIT)
    return errors > 0 and (
        errors >= min(LOOP_ERRORS, len(operations) / 2)
        or operations.count(DELETION) >= SHORT_ENDING_WORDS
    )


def find_failures(alignment: Alignment, label: str) -> Iterator[tuple[str, Incident]]:
    """Yield each failure of one utterance with its mode."""
    operations = alignment.operations
    spans = list(_spans(alignment)) if may_fail(operations) else []
    if not spans:
        return
    said, heard = (words_before(operations, absent) for absent in (INSERTION, DELETION))
    unexplained = bytearray(operations, "ascii")
    for mode, start, stop in spans:
        errors = stop - start - unexplained.count(ord(HIT), start, stop)
        unexplained[start:stop] = HIT.encode() * (stop - start)
        # A loop is a fact about the output alone, so it stands even if its errors are taken.
        if not errors and mode != "repetition_loop":
            continue
        if mode in ("empty_output", "dropped_passage", "truncated_ending"):
            words = alignment.reference[said[start] : said[stop]]
        else:
            words = alignment.hypothesis[heard[start] : heard[stop]]
        yield mode, Incident(label, alignment.row, errors, said[start], quote(words))


def _spans(alignment: Alignment) -> Iterator[_Span]:
    """Yield where each failure lies. Where two overlap, the errors count for the first."""
    columns = len(alignment.operations)
    if not alignment.hypothesis:
        yield "empty_output", 0, columns
        return
    if not alignment.reference:
        yield "words_on_silence", 0, columns
    if not (alignment.reference_text.isascii() and alignment.hypothesis_text.isascii()):
        yield from _wrong_script(alignment)
    if len(alignment.hypothesis) - alignment.operations.count(HIT) >= LOOP_ERRORS:
        yield from _loops(alignment)
    if DELETION * 2 in alignment.operations:
        yield from _gaps(alignment)


def _wrong_script(alignment: Alignment) -> Iterator[_Span]:
    said, heard, operations = alignment.reference, alignment.hypothesis, alignment.operations
    if 2 * operations.count(HIT) < len(heard) and is_other_script(said, heard):
        yield "wrong_script", 0, len(operations)
    elif alignment.errors >= PASSAGE_WORDS:
        for each in stretches(operations):
            passage = heard[each.heard]
            if len(passage) < PASSAGE_WORDS:
                continue
            # Words that were only inserted are compared with those around them.
            around = slice(max(0, each.said.start - PASSAGE_WORDS), each.said.stop + PASSAGE_WORDS)
            if is_other_script(said[each.said] or said[around], passage):
                yield "wrong_script", each.column, each.column + len(each.operations)


def _loops(alignment: Alignment) -> Iterator[_Span]:
    loops = list(find_loops(alignment.hypothesis))
    if not loops:
        return
    operations = alignment.operations
    columns, before = word_columns(operations, DELETION), words_before(operations, INSERTION)
    for loop in loops:
        start, stop = columns[loop.start], columns[loop.stop - 1] + 1
        # Speakers repeat themselves too. Only what goes well beyond the reference is a loop.
        spoken = sum(map(len, find_loops(alignment.reference[before[start] : before[stop]])))
        wrong = len(loop) - max(spoken, operations.count(HIT, start, stop))
        if wrong >= LOOP_ERRORS * _scale(alignment.hypothesis[loop.start]) and 2 * wrong >= len(
            loop
        ):
            yield "repetition_loop", start, stop


def _scale(word: str) -> int:
    # Chinese and Japanese, whose characters are syllables, come after the others in Unicode.
    return LETTERS_PER_WORD if len(word) == 1 and word < "\u3000" and is_unspaced(word) else 1


def _gaps(alignment: Alignment) -> Iterator[_Span]:
    said, operations = alignment.reference, alignment.operations
    scale = _scale(said[len(said) // 2])
    ending = min(ENDING_WORDS * scale, max(SHORT_ENDING_WORDS * scale, len(said) / 2))
    for gap in _GAP.finditer(operations):
        if _reaches_end(alignment, gap) and operations.count(DELETION, gap.start()) >= ending:
            yield "truncated_ending", gap.start(), len(operations)
            return
        if gap[0].count(DELETION) >= PASSAGE_WORDS * scale:
            yield "dropped_passage", *gap.span()


def _reaches_end(alignment: Alignment, gap: re.Match[str]) -> bool:
    """Tell whether a gap is the end of the utterance, but for words paired late by chance."""
    if not _ENDING.fullmatch(alignment.operations, gap.end()):
        return False
    if HIT not in alignment.operations[gap.end() :]:
        return True
    # They belong before the gap if they fit there as well.
    rest = alignment.operations[gap.start() :]
    said = alignment.reference[rest.count(INSERTION) - len(rest) :]
    heard = alignment.hypothesis[rest.count(DELETION) - len(rest) :]
    return sum(map(str.__eq__, said, heard)) >= rest.count(HIT)
