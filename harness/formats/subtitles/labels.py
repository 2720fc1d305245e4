"""Take speakers' labels out of the text, and keep them as the segments' speakers."""

import re
from collections import Counter
from functools import cache

from harness.transcripts.model import Segment

_NUMBERED = re.compile(
    r"(?:>>\s*)?(?:\[(speaker[ _]?\w{1,3})\]:?|\(speaker ([\d?])\)"
    r"|((?:speaker|spk)[ _]?(?:\d{1,3}|\b[A-Z]|(?<=_)[A-Z]))\s*[:：])",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:>>\s*|-\s*)?([\w+][^:：?!\"\n]{0,59}?)(?::(?!\S)|：)")
_HEADING = (
    r"notes?|n\.?b\.?|p\.?s\.?|warning|caution|attention|important|remember|reminder|tip|hint"
    r"|example|question|answer|problem|solution|result|reason|summary|update|subject|title|re"
    r"|first|second|third|next|finally|look|listen|okay|ok|yes|no|so|well|(?:step|chapter|part"
    r"|rule|number|item|option|lesson|question|section|day)\s\w+"
)
_SAYING = tuple("说說问問答道是")
"""How Chinese clauses such as "he said" end."""


def without_numbered_label(segment: Segment) -> Segment:
    """Return the segment without a label that cannot be speech, such as `SPEAKER 1:`."""
    if label := _NUMBERED.match(segment.text):
        speaker = label[1] or label[2] or label[3]
        return segment._replace(text=segment.text[label.end() :].strip(), speaker=speaker)
    return segment


def without_names(segments: list[Segment]) -> list[Segment]:
    """Return the segments without `Ann Lee:` before them, where the whole file shows a dialogue."""
    found = [None if each.speaker else _NAME.match(each.text) for each in segments]
    counts = Counter(
        label[1] for label in found if label and not re.fullmatch(_HEADING, label[1].lower())
    )
    is_dialogue = 2 * counts.total() >= len(segments)
    has_lower_case = not all(each.text.isupper() for each in segments)

    # Where every segment has a label, people may call themselves anything.
    are_all_names = counts.total() == len(segments) > 1 and (
        len(counts) < len(segments) or len(counts) > 2 or any(map(_looks_like_a_name, counts))
    )

    @cache
    def is_name(name: str) -> bool:
        words = name.split()
        if not counts[name] or len(words) > 6:
            return False
        if are_all_names and (counts[name] > 1 or len(words) < 3 or words[-1][0] == "("):
            return True
        if not _looks_like_a_name(name):
            return False
        if name.isupper() and has_lower_case and len(name) > 1:
            return is_dialogue or counts[name] > 1 or len(name) > 3
        return (is_dialogue and (counts.total() > 1 or len(words) > 1)) or counts[name] > 2

    return [
        each._replace(text=each.text[label.end() :].strip(), speaker=label[1].strip())
        if label and is_name(label[1])
        else each
        for each, label in zip(segments, found, strict=True)
    ]


def _looks_like_a_name(label: str) -> bool:
    """Return true for `Ann Lee` and `张三`, unlike `He said` and `他说`."""
    words = label.split()
    if not words[0][0].isalpha() or words[0][0].islower() or words[-1][0].islower():
        return False
    return not label.endswith(_SAYING)


def carried_on(segments: list[Segment]) -> list[Segment]:
    """Give each segment without a label the speaker of the one before it."""
    result, speaker = [], None
    for each in segments:
        speaker = each.speaker or speaker
        result.append(each if each.speaker == speaker else each._replace(speaker=speaker))
    return result
