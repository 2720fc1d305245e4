"""Read the references and the outputs so that their rows can be paired."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.formats import registry
from harness.formats.files import open_file
from harness.formats.loading import load
from harness.formats.plain import PlainText
from harness.formats.source import Side, Source
from harness.formats.streams import read_pipe
from harness.formats.table import MAP, Table
from harness.pairing import affixes, regions, timing
from harness.pairing.counterpart import CTM, NOTHING, as_table, is_recording, preview
from harness.pairing.ids import share_an_id
from harness.pairing.sides import as_side
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import RECORDING, Transcripts

_log = logging.getLogger("harness")


def read_sides(
    reference: Source,
    outputs: Sequence[Source] = (),
    with_fields: Callable[[Transcripts], Transcripts] = lambda references: references,
) -> tuple[Transcripts, list[Transcripts]]:
    """Return the references and each file of outputs, keyed alike.

    Where the references could be read in two ways, the first outputs decide. `with_fields` may
    add to the references before the outputs are fitted to them.
    """
    # A pipe can be read only once, and may be given for both sides.
    by_path = {source.name: source for source in (reference, *outputs)}
    piped = {name: read_pipe(source) for name, source in by_path.items()}
    said = load(reference, Side.REFERENCE, piped[reference.name])
    heard = [load(source, Side.HYPOTHESIS, piped[source.name]) for source in outputs]
    other = preview(heard[0], outputs[0]) if outputs else NOTHING
    table = as_table(said, Side.REFERENCE, other)
    if heard and isinstance(heard[0], Table) and heard[0].format == "ctm":
        other = CTM
    own = as_side(table, reference, Side.REFERENCE, other)
    if paths := regions.uem_files(reference, table.format):
        own = regions.with_uem(own, paths)
    if heard and all(isinstance(each, Table) and not each.has_words for each in heard):
        own = _without_words(own, outputs[0])
    references = with_fields(regions.without_ignored(own, own.ignored))
    return references, [_outputs(*each, references) for each in zip(heard, outputs, strict=True)]


def read_references(source: Source) -> Transcripts:
    return read_sides(source)[0]


def read_outputs(
    source: Source, references: Transcripts, content: bytes | None = None
) -> Transcripts:
    """Return the outputs in a file, or in the `content` that a model printed, keyed alike."""
    loaded = load(source, Side.HYPOTHESIS, content)
    return _outputs(loaded, source, references, is_printed=content is not None)


def read_recording(content: bytes, name: str) -> Transcripts:
    """Return the one output that these bytes hold, as text, subtitles or a recognizer's JSON."""
    source, one = Source(name), Transcripts(name, [""])
    file = open_file(source, content, is_one_recording=True)
    table = registry.read_as(registry.detect(file) or "recording", file)
    if table.format == MAP:
        raise HarnessError(f"{name}: no transcript in this JSON. Print it under the key 'text'.")
    outputs = as_side(table, source, Side.HYPOTHESIS, one, is_printed=True)
    if len(outputs) > 1:
        raise HarnessError(f"{name}: holds {len(outputs):,} transcripts. Print one recording's.")
    return outputs


def _without_words(references: Transcripts, output: Source) -> Transcripts:
    """Return only who speaks when, which is all that a diarizer can be scored on."""
    rows = [references.segments_of(row) for row in range(len(references))]
    if not any(references.texts) or any(None in each[1:4] for row in rows for each in row):
        return references
    _log.warning("%s has no words, so only who speaks when is scored", output.name)
    segments = [[each._replace(text="", words=None) for each in row] for row in rows]
    return replace(references, texts=[""] * len(rows), segments=segments, alternatives=False)


def _outputs(
    loaded: Table | PlainText, source: Source, references: Transcripts, is_printed: bool = False
) -> Transcripts:
    table = as_table(loaded, Side.HYPOTHESIS, references)
    outputs = as_side(table, source, Side.HYPOTHESIS, references, is_printed)
    if not table.has_words and any(references.texts):
        raise HarnessError(
            f"{source.name}: has speaker turns but no words, unlike {references.source}. "
            "To score a diarizer, give references that have speakers and times but no words."
        )
    ids, wanted = outputs.ids, references.ids
    # `reference.srt` and `output.srt` are one recording.
    is_one = len(outputs) == 1 and table.format != MAP
    if is_one and len(references) == 1 and any(map(is_recording, (references, outputs))):
        if ids and wanted and not share_an_id(ids, wanted):
            _log.info("%s and %s are taken as one recording", references.source, outputs.source)
        return regions.without_ignored(replace(outputs, ids=wanted), references.ignored)
    if not (ids and wanted) or ids == wanted or share_an_id(ids, wanted):
        return regions.without_ignored(outputs, references.ignored)

    recordings = [str(name) for name in dict.fromkeys(references.fields.get(RECORDING, ())) if name]
    if is_one and len(recordings) == 1 and is_recording(outputs):
        outputs = replace(outputs, ids=recordings)
    elif table.paths and not share_an_id(ids, recordings) and (new := affixes.renamed(ids, wanted)):
        _log.warning(
            "%s: paired by the rest of the names, as %r with %r", source.name, ids[0], new[0]
        )
        return regions.without_ignored(replace(outputs, ids=new), references.ignored)
    return timing.cut_by_words(regions.without_ignored(outputs, references.ignored), references)
