"""Which values of a field an output may show when it promises to hold no transcript text.

A value is shown only where it is plainly a label. Any other is replaced by a number.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from harness.comparison.profile import Profile
from harness.comparison.slices import LENGTH
from harness.comparison.standings import Leaderboard
from harness.comparison.units import UTTERANCE
from harness.gate.decision import Decision
from harness.scoring.run import Run

_LABEL_FIELD = re.compile(
    r"(speaker|spk|user|patient|caller|client|recording|call|session|meeting|conversation|"
    r"interview|episode|talk|video|channel|accent|dialect|language|lang|locale|gender|sex|age|"
    r"country|region|domain|sector|device|microphone|codec|noise|snr|condition|environment|"
    r"sampl(e|ing)_rate|dataset|subset|split)([ _-]?(id|name|group|type))?",
    re.IGNORECASE,
)
_TEXT_FIELD = re.compile(
    "word|term|phrase|text|transcri|sentence|prompt|hint|vocab|bias|boost|entit|name|note|comment|"
    "title|query|answer|caption|gloss|spoken|said|truth|ref|hyp|pred|output",
    re.IGNORECASE,
)
_CODE = re.compile(r"[\w.+-]{1,24}", re.ASCII)
_NUMBER = re.compile(r"-?\d{1,3}(\.\d+)?|True|False|true|false")
_LABEL = re.compile(r"(?:[ -~]{1,64}|[^ ]{1,12})")

Censor = Callable[[str], str]


def censor_decision(decision: Decision) -> Censor:
    """Return a function that takes free text out of the names of the decision's slices."""
    parts = []
    for outcome in decision.testsets:
        for each in filter(None, (outcome.comparison, outcome.pinned)):
            named = *each.slices, *each.contributors, *each.speakers, *each.collapses
            runs = each.candidate.run, each.baseline.run
            parts.append((runs, [(part.field, part.value) for part in named]))
    return _censor(parts)


def censor_profiles(profiles: Iterable[Profile]) -> Censor:
    return _censor(([each.side.run], [part[:2] for part in each.slices]) for each in profiles)


def censor_fields(board: Leaderboard) -> Censor:
    """A leaderboard has no texts to check values against, so only the known labels show."""
    tables = (table for own in board.tables.values() for table in own)
    return _censor([((), [(table.field, row.value) for table in tables for row in table.rows])])


def _censor(testsets: Iterable[tuple[Sequence[Run], Iterable[tuple[str, object]]]]) -> Censor:
    """Return a function that replaces "field value" in any text where the value is no label.

    Each test set comes as its runs, and the fields and values that the output may name.
    """
    hidden: dict[str, str] = {}
    for runs, parts in testsets:
        by_field: dict[str, dict[str, None]] = {}
        for field, value in parts:
            if value is not None and field not in (UTTERANCE, LENGTH):
                by_field.setdefault(field, {})[str(value)] = None
        for field, values in by_field.items():
            for number, value in enumerate(_free_text(field, list(values), runs), 1):
                hidden.setdefault(f"{field} {value}", f"{field} (withheld #{number})")
    return replacing(hidden)


def replacing(replacements: Mapping[str, str]) -> Censor:
    """Return a function that makes the replacements in any text, the longest first."""
    if not replacements:
        return str
    names = re.compile("|".join(map(re.escape, sorted(replacements, key=len, reverse=True))))
    return lambda text: names.sub(lambda found: replacements[found[0]], text)


def _free_text(field: str, values: list[str], runs: Sequence[Run]) -> list[str]:
    if _LABEL_FIELD.fullmatch(field):
        return [each for each in values if len(each.split()) > 4 or not _LABEL.fullmatch(each)]
    if _TEXT_FIELD.search(field) or not runs:
        return values
    if all(map(_NUMBER.fullmatch, values)):
        return []
    # Labels are short codes that most rows have, that rows share, and that nobody says.
    column = runs[0].references.fields.get(field, ())
    filled = [str(each) for each in column if each not in (None, "")]
    common = 2 * len(filled) >= max(len(runs[0].references), 4 * len(set(filled)))
    plain = common and all(map(_CODE.fullmatch, set(filled))) and not _is_said(values, runs)
    return [] if plain else values


def _is_said(values: list[str], runs: Sequence[Run]) -> bool:
    words = re.compile(rf"\b(?:{'|'.join(map(re.escape, values))})\b", re.IGNORECASE | re.ASCII)
    sides = runs[0].references, *(run.outputs for run in runs)
    return any(words.search("\n".join(side.texts)) for side in sides)
