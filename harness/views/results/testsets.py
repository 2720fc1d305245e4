"""Stored test sets, their baselines and the decisions made on them."""

from collections.abc import Sequence
from typing import Any

from harness import views
from harness.transcripts.errors import plural
from harness.transcripts.records import BaselineRecord, DecisionRecord, TestSetRecord, Update
from harness.transcripts.wording import day_and_time, key_values, percent
from harness.views.terminal.screen import details, say, table


def show_testset(record: TestSetRecord, earlier: Sequence[TestSetRecord] = ()) -> None:
    say(f"{record.name}, version {record.version}")
    facts: dict[str, object] = {
        "from": f"{record.source}, {day_and_time(record.created)}",
        "utterances": f"{record.utterances:,}",
        "N": f"{record.reference_words:,}",
        "fields": ", ".join(record.fields),
        "audio": record.audio_root,
        "signature": record.signature,
        "measures": ", ".join(record.measures),
        "runs": record.runs or None,
        "baseline": record.baseline,
    }
    details(facts, indent=2)
    if earlier:
        say("", "Versions")
        header = "", "stored", "by", "utterances", "rows changed", "from", "changes"
        table(header, map(_version_cells, (*earlier, record)), "rllrr", indent=2)


def _version_cells(each: TestSetRecord) -> tuple[object, ...]:
    stored = each.version, day_and_time(each.created), each.user, f"{each.utterances:,}"
    rows = f"{each.changed_rows:,}" if each.version > 1 else ""
    return *stored, rows, each.source, "; ".join(each.changes)


def show_testsets(records: Sequence[TestSetRecord]) -> None:
    rows = [
        (
            *(each.name, each.version, f"{each.utterances:,}", f"{each.reference_words:,}"),
            *(each.runs, each.baseline or "", each.signature),
        )
        for each in records
    ]
    table(("name", "version", "utterances", "N", "runs", "baseline", "signature"), rows, "lrrrr")


def show_update(update: Update) -> None:
    show_testset(update.testset)
    say("", f"Changed: {'; '.join(update.changes)}." if update.changes else "Nothing changed.")
    rows = [
        (
            run.after.model,
            *views.rate_cells(run.before),
            *views.rate_cells(run.after),
            "; ".join(run.after.marks),
        )
        for run in update.runs
    ]
    if rows:
        say("", f"Rescored {plural(len(rows), 'run')}:")
        table(("model", "before", "", "after", "", ""), rows, "lrlr", indent=2)
    if any(run.after.lacking for run in update.runs):
        say("", "Supply outputs for new ids or new times with `asr-harness run add --append`.")


def show_baselines(records: Sequence[BaselineRecord]) -> None:
    rows = [
        (
            *(each.testset, each.model or "(none)", "current" if each.current else ""),
            *(day_and_time(each.created), each.user, each.reason),
        )
        for each in sorted(records, key=lambda record: record.testset)
    ]
    if rows:
        table(("test set", "model", "", "set", "by", "reason"), rows)
    else:
        say("There is no baseline. Record one with `asr-harness baseline set MODEL`.")


def show_recorded(records: Sequence[DecisionRecord]) -> None:
    if not records:
        say("There is no decision. Record one with `asr-harness gate MODEL --record`.")
    for number, record in enumerate(records):
        when = f"{day_and_time(record.created)} by {record.user}"
        say(*[""] * bool(number), f"{record.model}: {record.label}, {when}")
        facts = {"reason": record.reason, "gate": record.summary, "notes": " ".join(record.notes)}
        rules = dict.fromkeys(key_values(each.policy) for each in record.testsets)
        details({**facts, "rules": " | ".join(rules)}, indent=2)
        rows = [
            (
                *(each.name, each.version, each.verdict, each.baseline_model),
                *map(_headline, (each.baseline, each.candidate)),
            )
            for each in record.testsets
        ]
        header = "test set", "version", "verdict", "baseline", "its rate", "candidate's"
        table(header, rows, "lrllrr", indent=2)


def _headline(score: dict[str, Any]) -> str:
    return percent(score["measures"]["der"] if score["rate"] == "der" else score["wer"])
