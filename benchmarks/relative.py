"""Our jobs against each other, on Earnings-21: what each adds to plain scoring."""

import random
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import harness
from benchmarks.corpus import rewritten
from benchmarks.timing import Cost, alternating, cli, header, row, total

Job = Callable[[], Cost]
SYSTEMS = "amazon", "google", "microsoft"


class Ratio(NamedTuple):
    title: str
    against: str
    target: float
    prepare: Callable[[], tuple[Job, Job]]


def main(options: Namespace, folder: Path) -> None:
    cli(folder, "demo")  # Compiles the byte code.
    header("Job", "CPU seconds", "Against", "CPU seconds", "Ratio", "At most")
    for each in _ratios(folder, options.data.resolve()):
        if options.only.search(each.title):
            own, other = (c.cpu_seconds for c in alternating(each.prepare(), options.repeats))
            times = f"{own:.3g}", each.against, f"{other:.3g}"
            row(each.title, *times, f"{own / other:.3g}x", f"{each.target:g}x")


def _ratios(folder: Path, data: Path) -> Iterator[Ratio]:
    names = "reference", *SYSTEMS[:2]
    short, long = ([data / size / f"{n}.jsonl.gz" for n in names] for size in ("short", "long"))

    def score(output: Path, *more: str) -> Job:
        return partial(cli, folder, "score", short[0], output, *more)

    def two_scores() -> Cost:
        return total([score(output)() for output in short[1:]])

    def comparing(command: str, reference: Path, baseline: Path, candidate: Path) -> Job:
        more = ["--out", "report.html"] * (command == "report")
        files = candidate, "--baseline", baseline, "--reference", reference
        return partial(cli, folder, command, *files, *more)

    def looping() -> tuple[Job, Job]:
        loops = rewritten(long[2], folder / "loops.jsonl", _with_loop)
        return comparing("report", *long[:2], loops), comparing("report", *long)

    def audits() -> tuple[Job, Job]:
        return _audit(folder, data / "short", 30), _audit(folder, data / "short", 3)

    two = "two runs of `score`"
    yield Ratio("`compare`", two, 1.25, lambda: (comparing("compare", *short), two_scores))
    yield Ratio("`report`", two, 1.5, lambda: (comparing("report", *short), two_scores))
    everything = score(short[1], "--measure", "all"), score(short[1])
    yield Ratio("`score --measure all`", "`score`", 3, lambda: everything)
    yield Ratio("`testset audit`, 30 models", "3 models", 11, audits)
    yield Ratio("`report`, long calls, one output loops", "ordinary output", 2, looping)


def _with_loop(text: str) -> str:
    """Return a text whose second half is one phrase over and over."""
    words = text.split()
    return " ".join(words[: len(words) // 2] + ["thank", "you"] * (len(words) // 4))


def _audit(folder: Path, data: Path, models: int) -> Job:
    """Store variants of three systems, each with one word in fifty left out at random."""
    project, rng = harness.Project(folder / f"{models}.db"), random.Random(0)
    project.testsets.add("calls", data / "reference.jsonl.gz", language="en")

    def thinned(text: str) -> str:
        return " ".join(word for word in text.split() if rng.random() > 0.02)

    for n in range(models):
        source = data / f"{SYSTEMS[n % len(SYSTEMS)]}.jsonl.gz"
        project.runs.add(f"v{n}", rewritten(source, folder / f"v{n}.jsonl", thinned), "calls")
    return partial(cli, folder, "testset", "audit", "calls", "--db", f"{models}.db")
