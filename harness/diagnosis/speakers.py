"""Which speakers an output lost, made up, split or merged, and what that cost."""

from collections import Counter
from dataclasses import dataclass, field

from harness.diagnosis.results import INTERNAL, JsonRecord
from harness.scoring.run import Run
from harness.scoring.speakers import counts
from harness.scoring.speakers.mapping import excess
from harness.scoring.speakers.needs import lacks_speakers, lacks_times, lacks_words
from harness.scoring.speakers.recordings import Recording, recordings
from harness.scoring.speakers.segments import by_speaker
from harness.scoring.speakers.turns import MICROSECONDS

SPLIT_SHARE = 0.1
"""An output speaker with less of a person's speech than this is no part of a split."""


@dataclass(frozen=True)
class RecordingSpeakers(JsonRecord):
    recording: str
    mapping: dict[str, str]
    """The output's speaker for each speaker of the reference who has one."""
    missed: tuple[str, ...]
    """Speakers of the reference without a partner."""
    extra: tuple[str, ...]
    """Speakers of the output without a partner."""
    split: dict[str, tuple[str, ...]]
    """Speakers of the reference, with the output's speakers that mostly hold their speech."""
    merged: dict[str, tuple[str, ...]]
    """Speakers of the output, with the reference's speakers whose speech they mostly hold."""
    errors: dict[str, float]
    """By cause: `words` and `attribution`, or seconds `missed`, `false_alarm` and `confused`."""
    total: float
    """The reference's words, or its seconds of speech."""
    position: int = field(metadata=INTERNAL)
    """Among the run's recordings."""

    @property
    def misattributed(self) -> float:
        return self.errors.get("attribution", sum(self.errors.values()))


@dataclass(frozen=True)
class SpeakerDiagnosis(JsonRecord):
    measure: str
    """The measure whose errors are divided by cause: cpwer, or der where there are no words."""
    errors: dict[str, float]
    total: float
    recordings: tuple[RecordingSpeakers, ...]
    """Those with the most speaker errors first."""


def diagnose_speakers(run: Run) -> SpeakerDiagnosis | None:
    """Return `None` unless both sides name speakers, within the limits of the measures."""
    by_time = bool(lacks_words(run))
    if run.cached(lacks_speakers) or (by_time and run.cached(lacks_times)):
        return None
    found = run.cached(recordings)
    if any(excess(each.reference, each.output, each.words) for each in found):
        return None
    examined = [(_by_time if by_time else _by_words)(run, n, each) for n, each in enumerate(found)]
    return SpeakerDiagnosis(
        "der" if by_time else "cpwer",
        {cause: sum(each.errors[cause] for each in examined) for cause in examined[0].errors},
        sum(each.total for each in examined),
        tuple(sorted(examined, key=lambda each: -each.misattributed)),
    )


def _by_words(run: Run, n: int, recording: Recording) -> RecordingSpeakers:
    joined, paired = run.cached(counts.cp_counts)[n], run.cached(counts.attribution_counts)[n]
    # What cpWER counts beyond the headline rate, which ignores speakers, is due to attribution.
    # A word under the wrong speaker costs at most a deletion and an insertion.
    beyond = joined.errors - sum(run.tally[row].errors for row in recording.rows)
    wrong = min(max(beyond, 0), 2 * paired.wrong)
    errors: dict[str, float] = {"words": joined.errors - wrong, "attribution": wrong}
    return _examined(recording, n, paired.mapping, paired.together, errors, joined.total)


def _by_time(run: Run, n: int, recording: Recording) -> RecordingSpeakers:
    time = run.cached(counts.time_counts)[n]
    errors = {c: getattr(time, c) / MICROSECONDS for c in ("missed", "false_alarm", "confused")}
    return _examined(recording, n, time.mapping, time.together, errors, time.total / MICROSECONDS)


def _examined(
    recording: Recording,
    position: int,
    mapping: dict[str, str],
    together: Counter[tuple[str, str]],
    errors: dict[str, float],
    total: float,
) -> RecordingSpeakers:
    spoken: Counter[str] = Counter()
    main_output: dict[str, str] = {}
    main_reference: dict[str, str] = {}
    for (said, heard), amount in together.most_common():
        spoken[said] += amount
        main_output.setdefault(said, heard)
        main_reference.setdefault(heard, said)
    parts = {
        heard: said
        for heard, said in main_reference.items()
        if together[said, heard] >= SPLIT_SHARE * spoken[said]
    }
    return RecordingSpeakers(
        recording.name,
        mapping,
        tuple(name for name in by_speaker(recording.reference) if name not in mapping),
        tuple(name for name in by_speaker(recording.output) if name not in mapping.values()),
        _shared(parts),
        _shared(main_output),
        errors,
        total,
        position,
    )


def _shared(partners: dict[str, str]) -> dict[str, tuple[str, ...]]:
    """Return the partners that several speakers have, each with those speakers."""
    groups: dict[str, tuple[str, ...]] = {}
    for speaker, partner in partners.items():
        groups[partner] = (*groups.get(partner, ()), speaker)
    return {partner: group for partner, group in groups.items() if len(group) > 1}
