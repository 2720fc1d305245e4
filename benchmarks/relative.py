"""Our jobs against each other, on Earnings-21: what each adds to plain scoring."""

import random
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import harness
from benchmarks.corpus import records, rewritten
from benchmarks.timing import Cost, alternating, call, cli, header, row, total
from tests.formats.corpus import write_corpus

Job = Callable[[], Cost]
SYSTEMS = "amazon", "google", "microsoft"


class Ratio(NamedTuple):
    title: str
    against: str
    target: float
    prepare: Callable[[], tuple[Job, Job]]
    clock: str = "cpu_seconds"


def main(options: Namespace, folder: Path) -> None:
    cli(folder, "demo")  # Compiles the byte code.
    header("Job", "Seconds", "Against", "Seconds", "Ratio", "At most")
    for each in _ratios(folder, options.data.resolve()):
        if options.only.search(each.title):
            own, other = map(attrgetter(each.clock), alternating(each.prepare(), options.repeats))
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

    def readers() -> tuple[Job, Job]:
        texts = {each["id"]: each["text"] for each in records(short[0])}
        many, one = (write_corpus(folder, format, texts) for format in ("whisper txt", "jsonl"))
        return partial(call, folder, "read", many), partial(call, folder, "read", one)

    two = "two runs of `score`"
    yield Ratio("`compare`", two, 1.25, lambda: (comparing("compare", *short), two_scores))
    yield Ratio("`report`", two, 1.5, lambda: (comparing("report", *short), two_scores))
    everything = score(short[1], "--measure", "all"), score(short[1])
    yield Ratio("`score --measure all`", "`score`", 3, lambda: everything)
    yield Ratio("`testset audit`, 30 models", "3 models", 11, audits)
    yield Ratio("`report`, long calls, one output loops", "ordinary output", 2, looping)
    yield Ratio("Reading a folder of text files (wall time)", "JSON Lines", 10, readers, "seconds")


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
