"""Keyword and punctuation tables and diagnoses on the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from harness.transcripts.errors import plural
from harness.transcripts.wording import percent, printable, share
from harness.views.terminal.screen import say, width
from harness.views.terminal.sections import clip, section, some_ids

if TYPE_CHECKING:
    from harness.comparison.analysis import Analysis
    from harness.diagnosis import ChangeDiagnosis, Diagnosis
    from harness.diagnosis.change import EditChange, UtteranceChange
    from harness.diagnosis.single import Edit, Incident

ROWS = 5
"""Of each ranked list. JSON has more."""
KEYWORD_ROWS = 20
NOTHING = "(nothing)"
_STAND_INS = {"": NOTHING, None: "(false alarms)"}
_SIDES = "reference", "baseline", "candidate"


def show_tables(analysis: Analysis) -> None:
    from harness.measures import KeywordRow, MarkRow

    rows = [row for measured in analysis.measured.values() for row in measured.table]
    terms = list({row.term: row for row in rows if isinstance(row, KeywordRow)}.values())
    shown = f"the {KEYWORD_ROWS} of {len(terms):,} with " if len(terms) > KEYWORD_ROWS else ""
    section(
        f"Keywords, {shown}most errors first",
        ("term", "said", "found", "false alarms", "heard as"),
        [
            (
                clip(row.term, 28),
                f"{row.said:,}",
                f"{row.found:,}",
                f"{row.false_alarms:,}",
                clip(", ".join(f"{text or NOTHING} ({n})" for text, n in row.heard_as), 40),
            )
            for row in terms[:KEYWORD_ROWS]
        ],
        "lrrr",
    )
    section(
        "Punctuation",
        ("mark", "reference", "output", "correct", "precision", "recall", "F1"),
        [
            (
                row.mark,
                *(f"{count:,}" for count in (row.in_reference, row.in_output, row.correct)),
                *(percent(rate, 1) for rate in (row.precision, row.recall, row.f1)),
            )
            for row in rows
            if isinstance(row, MarkRow)
        ],
        "lrrrrrr",
    )


def show_diagnosis(diagnosis: Diagnosis) -> None:
    if not diagnosis.errors:
        say("", "No errors to diagnose.")
        return
    failures = [failure for failure in diagnosis.failures.values() if failure.utterances]
    failures.sort(key=lambda failure: -failure.errors)
    section(
        "Failure modes",
        ("mode", "utterances", "errors", "share", "worst case"),
        [
            (
                each.title,
                f"{each.utterances:,}",
                f"{each.errors:,}",
                percent(each.errors / diagnosis.errors, 1),
                _incident(each.examples[0], 50),
            )
            for each in failures
        ],
        "lrrr",
        otherwise="Failure modes: none",
    )
    kinds = diagnosis.substitutions, diagnosis.deletions, diagnosis.insertions
    section(
        "Most frequent errors",
        ("error", "count", "for example in"),
        [
            (_edit(e), f"{e.count:,}", some_ids(e.examples, 46))
            for kind in kinds
            for e in kind[:ROWS]
        ],
        "lr",
    )
    section(
        "Worst utterances",
        ("id", "words", "errors", ""),
        [
            (
                each.id,
                f"{each.reference_words:,}",
                f"{each.errors:,}",
                _modes(each.failures) or clip(each.reference, 50),
            )
            for each in diagnosis.worst[:ROWS]
        ],
        "lrr",
    )


def show_change(change: ChangeDiagnosis) -> None:
    if not (change.utterances_worse or change.utterances_better):
        say("", "Every utterance has as many errors as before.")
    _show_failure_changes(change)
    for title, kinds in (("grew", change.grew), ("shrank", change.shrank)):
        section(
            f"Errors that {title} most",
            ("error", "baseline", "candidate", "change", "for example in"),
            [
                (_edit(each), *_moved(each.baseline, each.candidate), some_ids(each.examples, 30))
                for kind in kinds.values()
                for each in kind[: ROWS if kinds is change.grew else 3]
            ],
            "lrrr",
        )
    for title, terms in (("more", change.keywords_worse), ("fewer", change.keywords_better)):
        section(
            f"Keywords with {title} errors (misses and false alarms)",
            ("term", "baseline", "candidate", "change", "heard as", "for example in"),
            [
                (
                    clip(each.term, 24),
                    *_moved(each.baseline, each.candidate),
                    clip(_STAND_INS.get(each.heard_as, str(each.heard_as)), 20),
                    some_ids(each.examples, 20),
                )
                for each in terms[:ROWS]
            ],
            "lrrr",
        )
    _show_utterances(change.utterances_worse, change.worse, "worse", "now")
    _show_utterances(change.utterances_better, change.better, "better", "was")


def _show_failure_changes(change: ChangeDiagnosis) -> None:
    modes = [f for f in change.failures.values() if f.baseline_utterances or f.candidate_utterances]
    rows = [
        (
            each.title,
            f"{each.baseline_utterances:,} -> {each.candidate_utterances:,}",
            f"{each.delta:+,}",
            share(each.delta, change.delta),
            _incident(each.incident, 46) if each.incident else some_ids(each.examples, 46),
        )
        for each in sorted(modes, key=lambda each: -abs(each.delta))
    ]
    other = "All other errors", "", f"{change.other:+,}", share(change.other, change.delta), ""
    section(
        f"Failure modes, and their share of the change of {change.delta:+,} errors",
        ("mode", "utterances", "errors", "share", "for example in"),
        rows and [*rows, other],
        "lrrr",
        otherwise="Failure modes: none in either run",
    )


def _show_utterances(
    count: int, utterances: Sequence[UtteranceChange], how: str, when: str
) -> None:
    section(
        f"{plural(count, 'utterance')} got {how}",
        ("id", "words", "baseline", "candidate", "change", ""),
        [
            (
                each.id,
                f"{each.reference_words:,}",
                *_moved(each.baseline, each.candidate),
                clip(f"{when}: {_modes(each.failures)}" if each.failures else each.reference, 42),
            )
            for each in utterances[:ROWS]
        ],
        "lrrrr",
    )
    for each in utterances[:1]:
        texts = each.reference, each.baseline_text, each.candidate_text
        if max(width(printable(text)) for text in texts) <= 85:
            say(f"  In {each.id}:")
            say(*(f"    {side:<9}  {text}" for side, text in zip(_SIDES, texts, strict=True)))


def _edit(edit: Edit | EditChange) -> str:
    said, heard = clip(edit.reference, 16), clip(edit.hypothesis, 16)
    if said and heard:
        return f"{said} -> {heard}"
    return f"{said} (deleted)" if said else f"{heard} (inserted)"


def _moved(baseline: int, candidate: int) -> tuple[str, str, str]:
    return f"{baseline:,}", f"{candidate:,}", f"{candidate - baseline:+,}"


def _incident(incident: Incident, cells: int) -> str:
    place = f"{incident.id}, word {incident.position + 1:,}" if incident.position else incident.id
    return f"{place}: {clip(incident.text, max(12, cells - len(place) - 2))}"


def _modes(names: Sequence[str]) -> str:
    return ", ".join(name.replace("_", " ") for name in names)
