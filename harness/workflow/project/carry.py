"""What new references take over from the stored ones, where their file does not say it."""

import json
import logging
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from harness.formats.names import as_spelled_in
from harness.formats.values import as_metadata
from harness.pairing import match
from harness.pairing.regions import without_ignored
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import END, START, Segment, Transcripts, Value

log = logging.getLogger("harness")


def carried_over(new: Transcripts, old: Transcripts, removed: Collection[str]) -> Transcripts:
    """Return `new` with the stored fields, segments, audio paths and UEM that it lacks.

    Corrected text must keep its speakers, or the gate would become too sure of itself.
    """
    # A CSV file's header is read in lower case.
    spelled = {
        name: as_spelled_in(old.fields.keys() - new.fields.keys(), name) for name in new.fields
    }
    if len(set(spelled.values())) == len(spelled):
        new = replace(new, fields={spelled[name]: column for name, column in new.fields.items()})
    rows = match(new, old)
    if all(row is None for row in rows):
        return new
    stored = old.take(rows, new.labels)
    lacked = [name for name in old.fields if name not in (*new.fields, *removed)]
    if START in new.fields and END in lacked:
        lacked.remove(END)  # It belongs to the old start.
    if lacked:
        log.info(
            "%s lacks %s; the stored values are kept (--remove-field removes a field)",
            *(new.source, ", ".join(lacked)),
        )
    fields = {
        name: list(map(_unless_same, column, stored.fields.get(name, column)))
        for name, column in new.fields.items()
    }
    texts = [  # Reading a CSV file may change line ends and outer spaces.
        was if was != text and _trimmed(was) == _trimmed(text) else text
        for text, was in zip(new.texts, stored.texts, strict=True)
    ]
    new = replace(new, texts=texts, fields=fields | {name: stored.fields[name] for name in lacked})
    if not new.audio_paths:
        new = replace(new, audio_paths=stored.audio_paths, audio_root=old.audio_root)
    elif old.audio_root and not finds_audio(new):
        new = replace(new, audio_root=old.audio_root)  # An export is seldom beside the audio.
    new = new if new.segments else with_segments(new, stored)
    # A UEM's regions name no channel. Those of an stm are lines of the file itself.
    if not new.ignored and (regions := [each for each in old.ignored if not each.channel]):
        log.info("%s keeps the stored UEM; --uem gives another", new.source)
        return without_ignored(replace(new, ignored=regions), regions)
    return new


def finds_audio(references: Transcripts) -> bool:
    """Whether the first audio file lies where its path and the root say."""
    first = next(filter(None, references.audio_paths or ()), None)
    return first is not None and os.path.lexists(Path(references.audio_root, first))


def _unless_same(new: Value, old: Value) -> Value:
    """Return `old` if `new` is only how a CSV file spells it, since that has no types."""
    if new == old or isinstance(new, list):
        return new
    if isinstance(old, list):
        return old if new == json.dumps(old, ensure_ascii=False) else new
    if isinstance(old, int | float) and isinstance(new, str):
        with suppress(ValueError):
            return old if type(old)(new) == old and not isinstance(old, bool) else new
    return old if str(new) == str(as_metadata([old])[0]) else new


def with_segments(new: Transcripts, stored: Transcripts) -> Transcripts:
    """Return `new` with the segments of the same rows of `stored`, holding the new words."""
    if not stored.segments:
        return new
    rows = zip(new.labels, new.texts, stored.texts, stored.segments, strict=True)
    segments = []
    for name, text, old_text, own in rows:
        if text == old_text or not own:
            segments.append(own)
        elif (reworded := _reworded(own, old_text.split(), text.split())) is not None:
            segments.append(reworded)
        else:
            raise HarnessError(
                f"{new.source}: cannot tell which speaker says the new words of {name!r}. Correct "
                "the file that has the segments, and give that to `asr-harness testset update`."
            )
    return replace(new, segments=segments)


def _reworded(segments: Sequence[Segment], old: list[str], new: list[str]) -> list[Segment] | None:
    """Give each new word to the segment of the word that it replaces or follows.

    Return `None` unless the old words are those of the segments, one segment after the other.
    """
    order = sorted(range(len(segments)), key=lambda n: segments[n].start or 0)
    owners = [n for n in order for _ in segments[n].text.split()]
    if [word for n in order for word in segments[n].text.split()] != old:
        return None
    words: list[list[str]] = [[] for _ in segments]
    for step in Levenshtein.opcodes(old, new):
        for position, word in enumerate(new[step.dest_start : step.dest_end], step.src_start):
            if step.tag == "insert":
                position = max(step.src_start - 1, 0)
            words[owners[position] if owners else 0].append(word)
    return [
        each if own == each.text.split() else _with_words(each, own)
        for each, own in zip(segments, words, strict=True)
    ]


def _with_words(segment: Segment, words: list[str]) -> Segment:
    """Return the segment with other words. Their times stay only if there are as many."""
    timed = segment.words
    timed = timed._replace(texts=words) if timed and len(timed.texts) == len(words) else None
    return segment._replace(text=" ".join(words), words=timed)


def _trimmed(text: str) -> str:
    return text.strip().replace("\r\n", "\n").replace("\r", "\n")
