"""A run's outputs as they are stored: new ones, or the stored ones with more."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from harness.pairing.outputs import Missing, Paired, match
from harness.store.scores import fit, stored_rows
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.model import PROCESSING_TIME, Transcripts
from harness.workflow.inputs import as_paired


def as_stored(paired: Paired, references: Transcripts) -> Paired:
    """Return the outputs under the references' ids, with the regions that were left out of them."""
    outputs = replace(paired.outputs, ids=references.labels, ignored=references.ignored)
    return replace(paired, outputs=outputs)


def appended(
    kept: Paired,
    new: Transcripts,
    references: Transcripts,
    missing: str,
    extra: str,
    processing_time: float | None,
) -> Paired:
    """Return the stored outputs with the new ones. `processing_time` is the new total."""
    old, old_ids, ids = kept.outputs, kept.outputs.labels, references.labels
    given = as_paired(new, references, Missing.EMPTY, extra, processing_time)
    rows, differing, lacking = [], [], []  # `rows` count the old outputs, then the given ones.
    for position, (name, row) in enumerate(zip(ids, stored_rows(references, old), strict=True)):
        if row is not None and old_ids[row] not in kept.absent:
            rows.append(row)
            if name not in given.absent and given.outputs.texts[position] != old.texts[row]:
                differing.append(name)
        else:
            rows.append(len(old) + position)
            if row is None and name in given.absent:
                lacking.append(name)
    absent = given.absent & {name for name, row in zip(ids, rows, strict=True) if row >= len(old)}
    if differing:
        raise HarnessError(
            f"{new.source} changes the stored output of {plural(len(differing), 'id')} "
            f"({first_few(differing)}). --append only adds; use --replace to overwrite."
        )
    if lacking and missing != Missing.EMPTY:
        raise HarnessError(
            f"{new.source} leaves {plural(len(lacking), 'id')} without output (missing: "
            f"{first_few(lacking)}). Supply them, or score them as deletions with --missing empty."
        )
    if processing_time is None and sum(row >= len(old) for row in rows) == len(absent):
        processing_time = kept.processing_time  # Nothing was added, so it still holds.
    # Outputs whose ids have left the test set are kept, in case they return.
    retired = sorted(set(range(len(old))).difference(match(references, old)))
    retired_ids = [old_ids[row] for row in retired]
    outputs = _joined(old, given.outputs).take(rows + retired, ids + retired_ids)
    away = set(retired_ids)
    ignored = references.ignored + [each for each in old.ignored if each.recording in away]
    outputs = replace(outputs, ignored=ignored)
    still_absent = kept.absent.intersection(retired_ids) | absent
    return Paired(outputs, still_absent, given.extra, processing_time)


def unmatched(references: Transcripts, ids: list[str]) -> list[str]:
    """Return those of the ids that no reference has, once each."""
    ids = list(dict.fromkeys(ids))
    matched = set(match(references, Transcripts("", [""] * len(ids), ids))) if ids else set()
    return [name for row, name in enumerate(ids) if row not in matched]


def same_content(stored: Paired, new: Paired, references: Transcripts) -> bool:
    """Whether `new` says the same. It may have more fields or segments: see `has_more`."""

    def content(raw: Paired) -> object:
        paired, rows = fit(raw, references)
        fields = [
            paired.outputs.fields.get(name) for name in (*stored.outputs.fields, PROCESSING_TIME)
        ]
        segments = stored.outputs.segments and paired.outputs.segments
        totals = paired.absent, paired.processing_time, rows.count(None)
        return paired.outputs.texts, fields, segments, totals

    return content(stored) == content(new)


def has_more(new: Transcripts, header: Mapping[str, Any]) -> bool:
    """Whether outputs have what a stored run lacks, such as all that release 0.1 did not keep."""
    more_fields = new.fields.keys() - header["fields"]
    return bool(more_fields or (new.segments and not header["has_segments"]))


def _joined(first: Transcripts, second: Transcripts) -> Transcripts:
    def join(a: list[Any] | None, b: list[Any] | None, empty: object = None) -> Any:
        return (a or [empty] * len(first)) + (b or [empty] * len(second)) if a or b else None

    names = first.fields | second.fields
    return replace(
        first,
        texts=first.texts + second.texts,
        fields={name: join(first.fields.get(name), second.fields.get(name)) for name in names},
        segments=join(first.segments, second.segments, []),
        audio_paths=join(first.audio_paths, second.audio_paths),
    )
