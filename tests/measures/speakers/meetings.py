"""Small random meetings, and the files that hold them."""

import json
import random
from pathlib import Path

from harness.transcripts.model import Segment

_WORDS = "twenty five the the um we don't know yes dollars a point".split()  # noqa: SIM905


def meeting(seed, speakers="AB", segments=4, longest=4, vocabulary=("a", "b", "cc", "ddd")):
    """Return segments by their start. They overlap freely, even those of one speaker."""
    rng, found = random.Random(seed), []
    for _ in range(rng.randint(1, segments)):
        start = rng.uniform(0, 2 * segments)
        text = " ".join(rng.choices(vocabulary, k=rng.randint(1, longest)))
        found.append(Segment(text, start, start + rng.uniform(0.1, 6), rng.choice(speakers)))
    return sorted(found, key=lambda segment: segment.start)


def conversation(seed, speakers="ABCD", turns=12):
    """Return overlapping turns, and their words in the order in which they were spoken."""
    rng, segments, spoken = random.Random(seed), [], []
    for speaker in speakers:
        end = 0
        for _ in range(turns):
            start = end + rng.uniform(0, 12)
            end = start + rng.uniform(0.5, 8)
            words = rng.choices(_WORDS, k=rng.randint(1, 12))
            segments.append(Segment(" ".join(words), start, end, speaker))
            spoken += zip(sorted(rng.uniform(start, end) for _ in words), words, strict=True)
    return sorted(segments, key=lambda s: s.start), [word for _, word in sorted(spoken)]


def seglst(segments, recording="r"):
    rows = [
        {"session_id": recording, "words": s.text, "speaker": s.speaker}
        | {"start_time": s.start, "end_time": s.end}
        for s in segments
    ]
    return [{key: value for key, value in row.items() if value is not None} for row in rows]


def write(name, recordings):
    """Write a list of segments, or a dict of such lists, as SegLST or RTTM."""
    named = recordings if isinstance(recordings, dict) else {"r": recordings}
    if name.endswith(".rttm"):
        text = "".join(
            f"SPEAKER {key} 1 {s.start} {s.end - s.start} <NA> <NA> {s.speaker} <NA> <NA>\n"
            for key, segments in named.items()
            for s in segments
        )
    else:
        text = json.dumps([row for key, own in named.items() for row in seglst(own, key)])
    Path(name).write_text(text, "utf-8")
    return Path(name)
