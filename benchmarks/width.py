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
from harness.measures import select
from harness.normalizers import NAMES
from tests.formats import corpus as formats

SIZES = 100, 18_000, 180_000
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
    header(
        "Job", "Language", *(f"{size:,}" for size in options.sizes), "Growth in time", "In memory"
    )
    for code in ("en", "zh"):
        folders = [folder / f"{code}-{size}" for size in options.sizes]
        for each, size in zip(folders, options.sizes, strict=True):
            write_corpus(each, code, size)
        for name, job in _jobs(code, options.repeats):
            if options.only.search(f"{code} {name}"):
                small, middle, large = job(folders)
                growth = (f"{b / a:.1f}x" for a, b in zip(middle[:2], large[:2], strict=True))
                row(name, code, small, middle, large, *growth)


def _jobs(code: str, repeats: int) -> Iterator[tuple[str, Callable[[list[Path]], list[Cost]]]]:
    def command(words: list[str], folders: list[Path]) -> list[Cost]:
        return [cli(each, *words) for each in folders]  # Once, as many change the database.

    def api(function: str, normalizer: str, measures: list[str], folders: list[Path]) -> list[Cost]:
        arguments = "ours", function, normalizer, code, "ref.jsonl", "v1.jsonl", *measures
        return alternating([partial(call, each, *arguments) for each in folders], repeats)

    def reader(name: str, folders: list[Path]) -> list[Cost]:
        with TemporaryDirectory() as scratch:
            paths = [_written_as(name, each, Path(scratch, each.name)) for each in folders]
            os.sync()  # Or writing many files would be timed along with reading them.
            return alternating([partial(call, scratch, "read", path) for path in paths], repeats)

    for line in COMMANDS:
        words = line.format(code=code).split()
        yield f"command `{' '.join(words)}`", partial(command, words)
    for function in ("wer", "cer"):
        yield f"`harness.{function}`", partial(api, function, "standard", [])
    for name in NAMES:
        yield f"normalizer {name}", partial(api, "score", name, [])
    for name in select(["all"]):
        yield f"measure {name}", partial(api, "score", "standard", [name])
    for name in formats.WRITERS:
        yield f"reader {name}", partial(reader, name)


def _written_as(format: str, corpus: Path, folder: Path) -> Path:
    with (corpus / "ref.jsonl").open(encoding="utf-8") as file:
        texts = {record["id"]: record["text"] for record in map(json.loads, file)}
    return formats.write_corpus(folder, format, texts)
