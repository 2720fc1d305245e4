"""Settle from the other side whether plain text carries ids. A wrong answer changes the score."""

import re

from harness.formats import columns, registry
from harness.formats.files import split_name
from harness.formats.names import looks_like_id
from harness.formats.plain import PlainText, first_words, share
from harness.formats.source import Side, Source
from harness.formats.table import MAP, Table
from harness.pairing.ids import share_an_id
from harness.transcripts.errors import first_few
from harness.transcripts.model import AUDIO, AUDIO_SUFFIX, RECORDING, Transcripts

NOTHING = Transcripts("", [])
"""The other side, where there is none."""
CTM = Transcripts("", [])
"""The other side, where it is a ctm that will be cut to fit the references."""


def is_recording(side: Transcripts) -> bool:
    """Return whether a side is one recording, named by its file."""
    return side.ids == [split_name(side.source)[0]]


def preview(loaded: Table | PlainText, source: Source) -> Transcripts:
    """Return the ids that outputs have by themselves, or their lines if that is in doubt."""
    if isinstance(loaded, PlainText):
        if not (loaded.is_keyed or loaded.guess() == ("trn", True)):
            return Transcripts(source.name, list(loaded.file.lines()))
        loaded = registry.read_as(loaded.guess()[0], loaded.file)
    candidates = columns.id_columns(loaded, source, None) if len(loaded) else []
    ids = columns.read_ids(loaded, candidates[0]) if candidates else None
    recordings = columns.named(loaded, [RECORDING, "recording_id"])
    fields = {RECORDING: loaded.columns[recordings[0]]} if recordings else {}
    return Transcripts(source.name, [""] * len(loaded), ids, fields)


def as_table(loaded: Table | PlainText, side: Side, other: Transcripts) -> Table:
    """Return the table, reading plain text in the format that fits the other side."""
    if isinstance(loaded, PlainText):
        loaded = registry.read_as(_format(loaded, side, other), loaded.file)
    if loaded.format == MAP and other is not NOTHING:
        _check_map(loaded, side, other)
    if len(other) == 1 and loaded.whole:
        return loaded.whole()
    if loaded.format == "lines" and 0 < len(other) < len(loaded):
        # Blank lines past the end of the other file are an editor's, and pair with nothing.
        spare = "".join(loaded.columns["text"][len(other) :])
        return loaded if spare.strip() else loaded.take(range(len(other)))
    return loaded


def _check_map(table: Table, side: Side, other: Transcripts) -> None:
    """Refuse a JSON object whose keys are no ids, such as `{"message": "Unauthorized"}`."""
    keys = table.columns["id"]
    if share(keys, lambda key: bool(re.search(r"\d", key) or AUDIO_SUFFIX.search(key))) > 0.5:
        return
    if side is Side.REFERENCE and other.ids is not None:
        return  # If these ids do not fit, the outputs are refused.
    aliases = [str(name) for field in (RECORDING, AUDIO) for name in other.fields.get(field, ())]
    if not share_an_id(keys, (other.ids or first_words(other.texts)) + aliases):
        raise table.error(
            0,
            f"no known transcript in this JSON, and its keys ({first_few(keys)}) are not the ids "
            f"of {other.source}. Name the key that holds the text with {side.flag('text-field')}.",
        )


def _format(text: PlainText, side: Side, other: Transcripts) -> str:
    format, certain = text.guess()
    keys, theirs = text.keys, first_words(other.texts)
    if not keys:
        return "lines"
    if text.tails and _among(text.tails, other.ids):
        return "trn"
    if format != "trn":
        if side is Side.HYPOTHESIS and other.ids is None:
            # The references have no ids. If they start with such codes too, the codes are words.
            return "kaldi" if text.is_keyed and share(theirs, looks_like_id) < 0.5 else "lines"
        if _among(keys, other.ids) or (text.is_keyed and side is Side.REFERENCE):
            return "kaldi"
        if is_recording(other):
            return "kaldi" if text.is_keyed and len(keys) == 1 else "recording"
        if not text.is_keyed and other.ids == [split_name(text.file.name)[0]]:
            return "recording"
        if text.has_text and text.unique and len(keys) > 1 and sorted(keys) == sorted(theirs):
            if text.coded > 0.6 or text.is_numbered:
                return "kaldi"
            if format == "lines" and (keys != theirs or text.may_have_words_as_ids()):
                format, certain = "kaldi", False
    if certain:
        return format
    flag, ids = side.flag("format"), text.tails if format == "trn" else keys
    raise text.file.error(
        None,
        f"cannot tell whether {first_few(ids, 3)} are ids or words. "
        f"Say {flag} {format} for ids, or {flag} lines for words.",
    )


def _among(keys: list[str], ids: list[str] | None) -> bool:
    """Return whether the other file's ids are these words, and not just one of them by chance."""
    if not ids:
        return False
    if share(keys, set(ids).__contains__) > 0.5:
        return True
    halves = (keys[: len(keys) // 2 + 1], keys[len(keys) // 2 :])
    return len(set(keys)) > 0.9 * len(keys) and all(share_an_id(half, ids) for half in halves)
