"""Take speakers' labels out of the text, and keep them as the segments' speakers."""

import re

from harness.transcripts.labels import find_names
from harness.transcripts.model import Segment

_NUMBERED = re.compile(
    r"(?:>>\s*)?(?:\[(speaker[ _]?\w{1,3})\]:?|\(speaker ([\d?])\)"
    r"|((?:speaker|spk)[ _]?(?:\d{1,3}|\b[A-Z]|(?<=_)[A-Z]))\s*[:：])",
    re.IGNORECASE,
)


def without_numbered_label(segment: Segment) -> Segment:
    """Return the segment without a label that cannot be speech, such as `SPEAKER 1:`."""
    if label := _NUMBERED.match(segment.text):
        speaker = label[1] or label[2] or label[3]
        return segment._replace(text=segment.text[label.end() :].strip(), speaker=speaker)
    return segment


def without_names(segments: list[Segment], are_timed: bool = True) -> list[Segment]:
    """Return the segments without `Ann Lee:` before them, where the whole file shows a dialogue."""
    found = find_names([f"{x.speaker}: " if x.speaker else x.text for x in segments], are_timed)
    return [
        each._replace(text=each.text[label.end() :].strip(), speaker=label[1].strip())
        if label and not each.speaker
        else each
        for each, label in zip(segments, found, strict=True)
    ]


def carried_on(segments: list[Segment]) -> list[Segment]:
    """Give each segment without a label the speaker of the one before it."""
    result, speaker = [], None
    for each in segments:
        speaker = each.speaker or speaker
        result.append(each if each.speaker == speaker else each._replace(speaker=speaker))
    return result
