"""cpWER and tcpWER beside meeteval, and the cost of a long meeting.

Run as a module, it times one call in this process: `python -m benchmarks.speakers ours cpwer A B`.
"""

import gzip
import json
import random
import sys
from argparse import Namespace
from functools import partial
from importlib import import_module
from pathlib import Path
from time import perf_counter

from benchmarks import timing

JOBS = ("cpwer", "calls"), ("cpwer", "timed-calls"), ("tcpwer", "timed-calls")
SIDES = "reference", "output"


def main(options: Namespace, folder: Path) -> None:
    timing.header("Job", "meeteval", "asr-harness", "Ratio")
    for measure, name in JOBS:
        said, heard = files = [folder / f"{name}.{side}.json" for side in SIDES]
        for file in files:
            packed = options.data.parent / "speakers" / f"{file.name}.gz"
            file.write_bytes(gzip.decompress(packed.read_bytes()))
        peer = ["-m", "meeteval.wer", measure, "-r", said, "-h", heard]
        peer += ["--collar", 5] if measure == "tcpwer" else []
        ours = ["score", *files, "--normalizer", "none", "--measure", measure]
        ways = {
            "Python call": [
                partial(_call, folder, who, measure, *files) for who in ("peer", "ours")
            ],
            "command": [partial(timing.process, folder, *peer), partial(timing.cli, folder, *ours)],
        }
        for way, contestants in ways.items():
            if not options.only.search(job := f"`{measure}`, `{name}`, {way}"):
                continue
            theirs, own = timing.alternating(contestants, options.repeats)
            ratio = f"{theirs.seconds / own.seconds:.1f}x"
            timing.row(job, theirs, own, ratio)
    print()
    timing.header("Four hours, 30 speakers", "asr-harness")
    files = write_long_meeting(folder)
    for measure in filter(
        options.only.search, ["wer", "cpwer", "tcpwer", "tcorcwer", "wder", "der"]
    ):
        timing.row(f"`{measure}`", timing.cli(folder, "score", *files, "--measure", measure))


def write_long_meeting(folder: Path, hours: float = 4, speakers: int = 30) -> list[Path]:
    """Write turns of which a fifth overlap, and an output with wrong words and speakers."""
    rng, sides, end = random.Random(0), ([], []), 0.0
    words = ["".join(rng.choices("abcdefghijklmnop", k=rng.randint(2, 8))) for _ in range(5000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    while end < hours * 3600:
        start = max(end + (-1.5 if rng.random() < 0.2 else 0.3), 0)
        end, speaker = start + rng.uniform(2, 20), rng.randrange(speakers)
        said = rng.choices(words, weights, k=int(2.7 * (end - start)))
        heard = [word if rng.random() < 0.85 else rng.choice(words) for word in said]
        guess = speaker if rng.random() < 0.9 else rng.randrange(speakers)
        for side, text, name in zip(sides, (said, heard), (speaker, guess), strict=True):
            times = {"start_time": round(start, 2), "end_time": round(end, 2)}
            side.append({"session_id": "m", "speaker": f"s{name}", "words": " ".join(text)} | times)
    files = [folder / f"meeting.{side}.json" for side in SIDES]
    for file, side in zip(files, sides, strict=True):
        file.write_text(json.dumps(side))
    return files


def _call(folder: Path, *arguments: object) -> timing.Cost:
    cost = timing.process(folder, "-m", __name__, *arguments)
    return cost._replace(seconds=float((folder / "seconds").read_text()))


def _time_one_call(who: str, measure: str, *files: str) -> float:
    """Return the seconds of a call that reads both files. A small call first does the imports."""
    if who == "ours":
        call = partial(import_module("harness").score, normalizer="none", measures=[measure])
    else:
        collar = {"collar": 5} if measure == "tcpwer" else {}
        call = partial(getattr(import_module("meeteval.wer"), measure), **collar)
    call(*write_long_meeting(Path(), hours=0.01, speakers=2))
    start = perf_counter()
    call(*map(Path, files))
    return perf_counter() - start


if __name__ == "__main__":
    Path("seconds").write_text(str(_time_one_call(*sys.argv[1:])))
