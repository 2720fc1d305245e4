"""Every command, reader, normalizer and measure at three sizes, in English and Chinese."""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpus import write_corpus
from benchmarks.timing import Cost, alternating, call, cli, header, row
from harness.normalizers import NAMES
from harness.scoring.measures import MEASURES
from tests.formats import corpus as formats

SIZES = 100, 18_000, 180_000
MOST_GROWTH = 12
COMMANDS = (
    "score ref.jsonl v1.jsonl --language {code}",
    "score ref.jsonl v1.jsonl --language {code} --align",
    "score ref.jsonl v1.jsonl --language {code} --measure all --keywords keywords.txt",
    "normalize v1.jsonl --language {code}",
    "testset add set ref.jsonl --language {code}",
    "run add v1 v1.jsonl --testset set",
    "run add v2 v2.jsonl --testset set",
    "run add v3 v2.jsonl --testset set",
    "baseline set v1",
    "testset list",
    "run list",
    "run show v2",
    "history",
    "gate v2",
    "gate v2 --unit utterance",
    "compare v2",
    "report v2 --out report.html",
    "report --out overview.html",
    "testset audit set",
    "export results v2 --testset set --out results.csv",
    "testset update set --normalizer basic",
    "db check",
    "db copy copy.db",
    "run remove v3 --yes",
    "testset remove set --yes",
)


def main(options: Namespace, folder: Path) -> None:
    header("Job", "Language", *(f"{size:,}" for size in SIZES), "Growth in time", "In memory")
    for code in ("en", "zh"):
        folders = [folder / f"{code}-{size}" for size in SIZES]
        for each, size in zip(folders, SIZES, strict=True):
            write_corpus(each, code, size)
        for name, job in _jobs(code):
            if options.only.search(f"{code} {name}"):
                small, middle, large = (job(each) for each in folders)
                # One slow moment of the machine can fake this. Commands cannot be repeated.
                if large.seconds > MOST_GROWTH * middle.seconds and "command" not in name:
                    middle, large = alternating([partial(job, each) for each in folders[1:]], 3)
                growth = (f"{b / a:.1f}x" for a, b in zip(middle, large, strict=True))
                row(name, code, small, middle, large, *growth)


def _jobs(code: str) -> Iterator[tuple[str, Callable[[Path], Cost]]]:
    def api(function: str, normalizer: str, measures: list[str], folder: Path) -> Cost:
        return call(folder, "ours", function, normalizer, code, "ref.jsonl", "v1.jsonl", *measures)

    for line in COMMANDS:
        words = line.format(code=code).split()
        yield f"command `{' '.join(words)}`", lambda folder, words=words: cli(folder, *words)
    for function in ("wer", "cer"):
        yield f"`harness.{function}`", partial(api, function, "standard", [])
    for name in NAMES:
        yield f"normalizer {name}", partial(api, "score", name, [])
    for name in MEASURES:
        yield f"measure {name}", partial(api, "score", "standard", [name])
    for name in formats.WRITERS:
        yield f"reader {name}", partial(_read, name)


def _read(name: str, folder: Path) -> Cost:
    with (folder / "ref.jsonl").open(encoding="utf-8") as file:
        texts = {record["id"]: record["text"] for record in map(json.loads, file)}
    with TemporaryDirectory() as scratch:
        path = formats.write_corpus(Path(scratch), name, texts)
        os.sync()  # Or writing many files would be timed along with reading them.
        return call(folder, "read", path)
