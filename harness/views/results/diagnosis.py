"""Where and why a run is wrong, and why it changed."""

from collections.abc import Iterator, Sequence

from harness.diagnosis.change import ChangeDiagnosis, EditChange, UtteranceChange
from harness.diagnosis.single import Diagnosis, Edit, Incident
from harness.transcripts.errors import plural
from harness.transcripts.wording import NOTHING, share
from harness.views.blocks import Block, Cell, Quote, TableBlock, TableRow, some_ids
from harness.views.results.speakers import speaker_blocks
from harness.views.terminal.screen import show

ROWS = 5
"""Of each ranked list. JSON has more."""

_MODES = "A failure mode is a way to go wrong as a whole, such as a loop or no output at all."
_AGAINST = " “Against” means that it moved the other way than the total."
_MOVED = "baseline", "candidate", "change"


def show_diagnosis(diagnosis: Diagnosis) -> None:
    rows = [
        TableRow((u.id, f"{u.reference_words:,}", f"{u.errors:,}", _about(u.failures, u.reference)))
        for u in diagnosis.worst
    ]
    worst = TableBlock("Worst utterances", ("id", "N", "errors", ""), rows, "lrr", ROWS)
    if not (diagnosis.speakers and diagnosis.speakers.measure == "der"):
        show([failure_table(diagnosis), edit_table(diagnosis), worst], continued=True)
    show(speaker_blocks([("", diagnosis)]), continued=True)


def failure_table(diagnosis: Diagnosis) -> Block:
    rows = [
        TableRow(
            (f.title, f"{f.utterances:,}", f"{f.errors:,}", share(f.errors, diagnosis.errors)),
            ("failure", name),
            _incident(f.examples[0]) if f.examples else "",
        )
        for name, f in sorted(diagnosis.failures.items(), key=lambda item: -item[1].errors)
        if f.utterances
    ]
    if not rows:
        return "Failure modes: none" if diagnosis.errors else "No errors to diagnose."
    return TableBlock(
        "Failure modes", ("mode", "utterances", "errors", "share"), rows, "lrrr", note=_MODES
    )


def edit_table(diagnosis: Diagnosis) -> TableBlock:
    kinds = diagnosis.substitutions, diagnosis.deletions, diagnosis.insertions
    edits = sorted((each for kind in kinds for each in kind[:ROWS]), key=lambda each: -each.count)
    rows = [_edit_row(each, f"{each.count:,}") for each in edits]
    return TableBlock("Most frequent errors", ("error", "count"), rows, "lr")


def change_summary(change: ChangeDiagnosis) -> Block:
    more = f"{plural(abs(change.delta), 'error')} {'fewer' if change.delta < 0 else 'more'}"
    worse = plural(change.utterances_worse, "utterance")
    return f"{worse} got worse and {change.utterances_better:,} got better, for {more} in all."


def failure_changes(change: ChangeDiagnosis) -> Block:
    rows = [
        TableRow(
            (
                each.title,
                (f"{each.baseline_utterances:,}", " -> ", f"{each.candidate_utterances:,}"),
                *(f"{each.delta:+,}", share(each.delta, change.delta)),
            ),
            ("failure", name),
            _incident(each.incident) if each.incident else some_ids(each.examples),
        )
        for name, each in sorted(change.failures.items(), key=lambda item: -abs(item[1].delta))
        if each.baseline_utterances or each.candidate_utterances
    ]
    if not rows:
        return "Failure modes: none in either run"
    other = "All other errors", "", f"{change.other:+,}", share(change.other, change.delta)
    title = f"Failure modes, and their share of the change of {change.delta:+,} errors"
    header = "mode", "utterances", "errors", "share"
    note = _MODES + _AGAINST * any(row.cells[-1] == "against" for row in rows)
    return TableBlock(title, header, [*rows, TableRow(other)], "lrrr", note=note)


def word_changes(change: ChangeDiagnosis) -> Iterator[TableBlock]:
    """Yield the tables of the errors and the keywords that changed most."""
    for verb, kinds, count in (("grew", change.grew, ROWS), ("shrank", change.shrank, 3)):
        edits = [each for kind in kinds.values() for each in kind[:count]]
        edits.sort(key=lambda each: -abs(each.candidate - each.baseline))
        rows = [_edit_row(each, *_moved(each.baseline, each.candidate)) for each in edits]
        yield TableBlock(f"Errors that {verb} most", ("error", *_MOVED), rows, "lrrr")
    for how, terms in (("more", change.keywords_worse), ("fewer", change.keywords_better)):
        rows = [
            TableRow(
                (
                    Quote(k.term),
                    *_moved(k.baseline, k.candidate),
                    _stand_in(k.heard_as),
                ),
                ("keyword", k.term),
                some_ids(k.examples[:1]),
            )
            for k in terms
        ]
        title = f"Keywords with {how} errors (misses and false alarms)"
        yield TableBlock(title, ("term", *_MOVED, "heard as"), rows, "lrrr", ROWS)


def utterance_changes(change: ChangeDiagnosis) -> Iterator[Block]:
    if not (change.utterances_worse or change.utterances_better):
        yield "Every utterance has as many errors as before."
    yield from _utterances(change.utterances_worse, change.worse, "worse", "now: ")
    yield from _utterances(change.utterances_better, change.better, "better", "was: ")


def _utterances(
    count: int, utterances: Sequence[UtteranceChange], how: str, when: str
) -> Iterator[Block]:
    rows = [
        TableRow(
            (
                *(each.id, f"{each.reference_words:,}", *_moved(each.baseline, each.candidate)),
                _about(each.failures, each.reference, when),
            )
        )
        for each in utterances
    ]
    title = f"{plural(count, 'utterance')} got {how}"
    yield TableBlock(title, ("id", "N", *_MOVED, ""), rows, "lrrrr", ROWS)
    for each in utterances[:1]:
        texts = each.reference, each.baseline_text, each.candidate_text
        if max(map(len, texts)) <= 85:
            sides = zip(("reference", "baseline", "candidate"), map(Quote, texts), strict=True)
            yield TableBlock("", (f"In {each.id}:", ""), [TableRow(side) for side in sides])


def _edit_row(edit: Edit | EditChange, *counts: str) -> TableRow:
    said, heard = Quote(edit.reference), Quote(edit.hypothesis)
    words: Cell = (said, " -> ", heard)
    if not (said and heard):
        words = (said, " (deleted)") if said else (heard, " (inserted)")
    return TableRow((words, *counts), ("edit", said, heard), some_ids(edit.examples))


def _moved(baseline: int, candidate: int) -> tuple[str, str, str]:
    return f"{baseline:,}", f"{candidate:,}", f"{candidate - baseline:+,}"


def _stand_in(heard: str | None) -> str:
    return "(false alarms)" if heard is None else Quote(heard) or NOTHING


def _incident(incident: Incident) -> Cell:
    place = f"{incident.id}, word {incident.position + 1:,}" if incident.position else incident.id
    return f"{place}: ", Quote(incident.text)


def _about(failures: Sequence[str], reference: str, when: str = "") -> str:
    """Return an utterance's failure modes or, if it has none, its text."""
    modes = ", ".join(name.replace("_", " ") for name in failures)
    return Quote(when + modes if modes else reference)
