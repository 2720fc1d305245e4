"""Changing only some rows of a test set. `docs/test-sets.md` describes the corrections file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.formats import Source, columns, names
from harness.formats.audio import audio_paths
from harness.formats.fields import fields_of
from harness.formats.loading import load
from harness.formats.source import Side
from harness.formats.table import Cells, Table
from harness.formats.values import as_key, as_texts
from harness.pairing.counterpart import as_table
from harness.pairing.keys import check_unique
from harness.store.reader import Reader
from harness.store.rows import Version
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.model import AUDIO, Transcripts
from harness.views.destination import StrPath
from harness.workflow.project.carry import with_segments

Patch = StrPath | Source | Mapping[Any, str]
"""A corrections file, or `{id: text}`."""

_MADE_FROM = [names.fold(name) for name in ("testset", "testset_version", "previous_text")]
"""The columns that say what the corrections were made from."""


class Corrections:
    def __init__(self, patch: Patch, references: Transcripts) -> None:
        """Read the corrections, and refuse them unless each names one of the references."""
        self._references = references
        if isinstance(patch, Mapping):
            source = Source("corrections")
            cells = {"id": list(map(str, patch)), "text": list(patch.values())}
            table = Table("", cells, lambda row: source.name)
        else:
            source = patch if isinstance(patch, Source) else Source(patch)
            table = as_table(load(source, Side.REFERENCE), Side.REFERENCE, references)
        self._table, self._source = table, source
        said = [source.text_field] if source.text_field else names.REFERENCE + names.EITHER
        self._text = next(iter(columns.named(table, map(names.fold, said))), None)
        keys = columns.id_columns(table, source, self._text) if len(table) else []
        if not keys:
            raise HarnessError(
                f"{source.name}: no corrections with ids. Give each an 'id' and a 'text'."
            )
        self._ids = columns.read_ids(table, keys[0])
        check_unique(table, self._ids, "Keep one correction for each.")
        self._made_from = [next(iter(columns.named(table, [name])), None) for name in _MADE_FROM]
        self._fields = fields_of(table, [keys[0], self._text, *self._made_from])
        if not (self._text or self._fields):
            raise HarnessError(f"{source.name}: nothing to change. Add a 'text', or a field.")
        self._rows = _rows_by_id(references)
        if strange := [n for n, key in enumerate(self._ids) if key not in self._rows]:
            ids = first_few([self._ids[n] for n in strange])
            raise table.error(
                strange[0],
                f"the test set lacks {plural(len(strange), 'id')} of these corrections ({ids}), so "
                "none was made. Correct or remove them. --patch adds no rows.",
            )

    def check_made_from(self, store: Reader, latest: Version) -> None:
        """Refuse corrections of another test set, or of rows that have changed since."""
        cells = map(self._column, self._made_from)
        known = {str(each.number): each for each in store.versions if each.name == latest.name}
        earlier: dict[str, tuple[Transcripts, dict[str, int]]] = {}
        for n, (key, name, cell, previous) in enumerate(zip(self._ids, *cells, strict=True)):
            now = _content(self._references, self._rows[key])
            number = as_key(cell).removesuffix(".0")  # As a data frame saves it.
            if as_key(name) not in ("", latest.name) or (number and number not in known):
                made_for = f"{as_key(name) or latest.name!r}{f', version {number}' * bool(number)}"
                raise self._table.error(n, f"made for test set {made_for}. Check NAME and --db.")
            changed = previous not in (None, "") and str(previous).split() != now[0].split()
            if number:
                if number not in earlier:
                    then = store.references(known[number])
                    earlier[number] = then, _rows_by_id(then)
                then, rows = earlier[number]
                changed |= key not in rows or _content(then, rows[key]) != now
            if changed:
                raise self._table.error(
                    n,
                    f"{key!r} has changed since this file was made, so no correction was made. "
                    "Review that row again, or remove it from the file.",
                )

    def applied(self) -> Transcripts:
        """Return the references with the corrections made."""
        old = self._references
        given = {names.as_spelled_in(old.fields, key): cells for key, cells in self._fields.items()}
        fields = {name: self._patched(old.fields.get(name), cells) for name, cells in given.items()}
        new = replace(
            old,
            source=Path(self._source.name).name,
            texts=self._patched(old.texts, self._texts()),
            fields=old.fields | fields,
            origin="",
        )
        if AUDIO in fields and (paths := audio_paths(self._table)):
            root = old.audio_root or str(Path(self._source.name).absolute().parent)
            new = replace(new, audio_paths=self._patched(old.audio_paths, paths), audio_root=root)
        return with_segments(new, old)

    def _texts(self) -> Cells:
        """Return each correction's text, or `None` where it gives none."""
        cells = list(self._column(self._text))
        given = [n for n, cell in enumerate(cells) if cell is not None]
        texts = as_texts(self._table.take(given), self._text) if self._text else []
        for n, text in zip(given, texts, strict=True):
            if not text.strip() and any(each[n] is not None for each in self._fields.values()):
                raise self._table.error(
                    n,
                    "the text is empty beside another field, which may mean silence or no change. "
                    "Give the text, or put changes of text and of fields in separate files.",
                )
            cells[n] = text
        return cells

    def _column(self, name: str | None) -> Cells:
        return self._table.columns.get(name or "", [None] * len(self._table))

    def _patched(self, column: Cells | None, cells: Cells) -> Cells:
        patched = list(column or [None] * len(self._references))
        for key, cell in zip(self._ids, cells, strict=True):
            if cell is not None:
                patched[self._rows[key]] = cell
        return patched


def _rows_by_id(references: Transcripts) -> dict[str, int]:
    return {key: row for row, key in enumerate(references.labels)}


def _content(references: Transcripts, row: int) -> tuple[str, object]:
    """Return a row's text, and all else that it holds."""
    fields = {k: column[row] for k, column in references.fields.items() if column[row] is not None}
    others = [column and column[row] for column in (references.segments, references.audio_paths)]
    return references.texts[row], (fields, others)
