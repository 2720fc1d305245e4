"""Settle from the other side whether plain text carries ids. A wrong answer changes the score."""

from dataclasses import dataclass, field

from harness.formats import columns, registry
from harness.formats.files import split_name
from harness.formats.names import looks_like_id
from harness.formats.plain import PlainText, first_words, share
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.pairing.ids import share_an_id
from harness.transcripts.errors import first_few


@dataclass(frozen=True)
class Counterpart:
    """What is known of the other side."""

    name: str = ""
    count: int = 0
    ids: list[str] | None = None
    texts: list[str] = field(default_factory=list)
    """Its references, or its lines if it is not yet known whether they start with ids."""
    is_ctm: bool = False

    @property
    def is_recording(self) -> bool:
        """Whether it is one recording, named by its file."""
        return self.ids == [split_name(self.name)[0]]


def describe_outputs(loaded: Table | PlainText, source: Source) -> Counterpart:
    """Return what a file of outputs shows by itself."""
    if isinstance(loaded, PlainText):
        if not (loaded.is_keyed or loaded.guess() == ("trn", True)):
            lines = list(loaded.file.lines())
            return Counterpart(count=len(lines), texts=lines)
        loaded = registry.read_as(loaded.guess()[0], loaded.file)
    candidates = columns.id_columns(loaded, source, None) if len(loaded) else []
    ids = columns.read_ids(loaded, candidates[0]) if candidates else None
    return Counterpart(source.name, len(loaded), ids, is_ctm=loaded.format == "ctm")


def as_table(loaded: Table | PlainText, side: Side, other: Counterpart) -> Table:
    """Return the table, reading plain text in the format that fits the other side."""
    if isinstance(loaded, PlainText):
        loaded = registry.read_as(_format(loaded, side, other), loaded.file)
    if loaded.format == "lines" and 0 < other.count < len(loaded):
        # Blank lines past the end of the other file are an editor's, and pair with nothing.
        spare = "".join(loaded.columns["text"][other.count :])
        return loaded if spare.strip() else loaded.take(range(other.count))
    return loaded


def _format(text: PlainText, side: Side, other: Counterpart) -> str:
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
        if other.is_recording:
            return "kaldi" if text.is_keyed and len(keys) == 1 else "recording"
        if not text.is_keyed and other.ids == [split_name(text.file.name)[0]]:
            return "recording"
        if text.has_text and text.unique and len(keys) > 1 and sorted(keys) == sorted(theirs):
            if text.coded > 0.6 or text.is_numbered:
                return "kaldi"
            if format == "lines" and (keys != theirs or len(keys) >= 20):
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
