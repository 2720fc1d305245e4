"""Tell a speaker's name before a colon, as in "Ann Lee: hello", from "Note: bring milk"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

_NAME = r"(?:>>\s*|-\s*)?([\w+][^:：?!\"\n]{0,59}?)(?::(?!\S)|：)"
_HEADING = (
    r"(?i)notes?|n\.?b\.?|p\.?s\.?|warning|caution|attention|important|remember|reminder|tip|hint"
    r"|example|question|answer|problem|solution|result|reason|summary|update|subject|title|re"
    r"|first|second|third|next|finally|look|listen|okay|ok|yes|no|so|well|(?:step|chapter|part"
    r"|rule|number|item|option|lesson|question|section|day)\s\w+|pros?|cons?|to|from|date|time"
    r"|name|address|total|ingredients|(?:.+\s)?(?:assessment|plan|diagnosis|history|complaint"
    r"|impression|findings|medications?|allergies|exam|examination|signs|pressure|rate|news)"
)
_SAYING = tuple("说說问問答道是")
"""How Chinese clauses such as "he said" end."""
ROLE = (
    r"(?i:agent|assistant|caller|client|clinician|customer|doctor|guest|host|interview(?:ee|er)"
    r"|moderator|nurse|operator|patient|student|teacher|therapist|user)(?: \d\d?)?"
)


def find_names(lines: Sequence[str], are_timed: bool) -> list[re.Match[str] | None]:
    """Return each line's label, whose group 1 is the speaker, or None where it has none.

    Lines without times may as well be a dictated form, so they must show more of a dialogue.
    """
    found = [re.match(_NAME, line) for line in lines]
    counts = Counter(each[1] for each in found if each and not re.fullmatch(_HEADING, each[1]))
    if not are_timed and not (found and found[0] and _take_turns(counts)):
        return [None] * len(lines)
    is_dialogue = not are_timed or 2 * counts.total() >= len(lines)
    has_lower_case = not all(map(str.isupper, lines))
    # Where every line has a label, people may call themselves anything.
    are_all_names = counts.total() == len(lines) > 1 and (
        len(counts) < len(lines) or len(counts) > 2 or any(map(_looks_like_a_name, counts))
    )

    @cache
    def is_name(name: str) -> bool:
        words = name.split()
        if not counts[name] or len(words) > 6:
            return False
        is_clause = len(words) > 2 or (name[0].isupper() and words[-1].islower())
        if are_all_names and (counts[name] > 1 or not is_clause or words[-1][0] == "("):
            return True
        if not _looks_like_a_name(name):
            return False
        if name.isupper() and has_lower_case and len(name) > 1:
            return is_dialogue or counts[name] > 1 or len(name) > 3
        return (is_dialogue and (counts.total() > 1 or len(words) > 1)) or counts[name] > 2

    return [label if label and is_name(label[1]) else None for label in found]


def _looks_like_a_name(label: str) -> bool:
    """Return true for `Ann Lee` and `张三`, unlike `He said` and `他说`."""
    first, last = label[0], label.split()[-1][0]
    return first.isalpha() and not (first.islower() or last.islower() or label.endswith(_SAYING))


def _take_turns(counts: Counter[str]) -> bool:
    """Return whether there are several names, and one recurs or all are roles or full names."""
    names = [name for name in counts if not name.split()[-1][0].islower() or " " not in name]
    if len(names) < 2:
        return False
    return any(counts[name] > 1 for name in names) or all(
        re.fullmatch(rf"\w|S\d\d?|{ROLE}", name) or (name.istitle() and " " in name)
        for name in counts
    )
