"""The diagnosis of speakers, as blocks for every output."""

from collections.abc import Iterable, Sequence

from harness.diagnosis.single import Diagnosis
from harness.diagnosis.speakers import RecordingSpeakers, SpeakerDiagnosis
from harness.transcripts.wording import percent
from harness.views.blocks import Block, TableBlock, TableRow

_CAUSES = {
    "words": "wrong words",
    "attribution": "wrong speakers",
    "missed": "missed speech",
    "false_alarm": "false alarm",
    "confused": "wrong speakers",
}
_MEASURES = {
    "cpwer": "cpWER also counts a right word as an error if it went to the wrong speaker.",
    "der": "DER is the share of the speaking time that is missed, made up or given to the wrong "
    "speaker.",
}
_KINDS = (
    "The last four columns count speakers: people whom the output lacks, speakers that it made "
    "up, people whom it split into several, and speakers in which it merged several people."
)
_FIRST_RECORDINGS = 5
_MOST_RECORDINGS = 100
_MOST_NAMES = 8


def speaker_blocks(models: Sequence[tuple[str, Diagnosis]]) -> list[Block]:
    """Return each model's errors by cause, and the last model's recordings, if it has speakers."""
    diagnoses = [(name, each.speakers) for name, each in models if each.speakers]
    if not models[-1][1].speakers:
        return []
    model, last = diagnoses[-1]
    of_model = f" ({model})" if len(models) > 1 else ""
    title = "cpWER" if last.measure == "cpwer" else "DER"
    causes = [_CAUSES[cause] for cause in last.errors]
    worst = last.recordings[:_MOST_RECORDINGS]
    return [
        TableBlock(
            f"{title} by cause",
            ["model", title, *causes, "missed", "extra", "split", "merged"],
            [
                TableRow([name or "this run", *_rates(each), *_speaker_counts(each)])
                for name, each in diagnoses
            ],
            "l" + "r" * (len(causes) + 5),
            note=f"{_MEASURES[last.measure]} {_KINDS}",
        ),
        TableBlock(
            f"Recordings with the most speaker errors{of_model}",
            ["recording", title, *causes, "speakers"],
            [TableRow([each.recording, *_rates(each), findings(each)]) for each in worst],
            "l" + "r" * (len(causes) + 1),
            _FIRST_RECORDINGS,
        ),
        TableBlock(
            f"Speaker mapping{of_model}",
            ["recording", "reference = output"],
            [
                TableRow([each.recording, _some(map(" = ".join, each.mapping.items()))])
                for each in worst
            ],
            first=_FIRST_RECORDINGS,
        ),
    ]


def findings(recording: RecordingSpeakers) -> str:
    """Return a recording's missed, extra, split and merged speakers in words."""
    found = [f"{said} split into {_some(parts)}" for said, parts in recording.split.items()]
    found += [f"{_some(parts)} merged into {heard}" for heard, parts in recording.merged.items()]
    found += [f"missed {_some(recording.missed)}"] * bool(recording.missed)
    found += [f"extra {_some(recording.extra)}"] * bool(recording.extra)
    return "; ".join(found) or "one to one"


def _rates(part: SpeakerDiagnosis | RecordingSpeakers) -> list[str]:
    errors = sum(part.errors.values()), *part.errors.values()
    return [percent(count / part.total if part.total else None) for count in errors]


def _speaker_counts(diagnosis: SpeakerDiagnosis) -> list[str]:
    kinds = ((each.missed, each.extra, each.split, each.merged) for each in diagnosis.recordings)
    return [f"{sum(map(len, kind)):,}" for kind in zip(*kinds, strict=True)]


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _MOST_NAMES
    return ", ".join(listed[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
