"""A million utterances, a recording of 150,000 words, and a history of 500 runs."""

import json
from argparse import Namespace
from functools import partial
from pathlib import Path

import harness
from benchmarks.corpus import Language, write_corpus
from benchmarks.timing import alternating, cli, header, row, total

RECORDING_WORDS = 150_000


def main(options: Namespace, folder: Path) -> None:
    header("Input", "Job", "Result")
    for part in (million, recording, history):
        if options.only.search(part.__name__):
            (own := folder / part.__name__).mkdir()
            part(own, options)


def million(folder: Path, options: Namespace) -> None:
    write_corpus(folder, "en", 1_000_000)
    costs = []
    for line in (
        "testset add set ref.jsonl",
        "run add v1 v1.jsonl --testset set",
        "run add v2 v2.jsonl --testset set",
        "gate v2 --baseline v1",
        "report v2 --baseline v1 --out report.html",
    ):
        costs.append(cli(folder, *line.split()))
        row("1,000,000 utterances", f"`{line}`", costs[-1])
    _, *adding, _, report = costs
    row("", "`report` against the two `run add`", f"{report.seconds / total(adding).seconds:.2f}x")
    row("", "The report's size", f"{(folder / 'report.html').stat().st_size / 1e6:.1f} MB")


def recording(folder: Path, options: Namespace) -> None:
    language = Language("en")
    said = language.sentence(RECORDING_WORDS)
    outputs = {
        "ref": said,
        "ordinary": language.misheard(said, 0.15),
        "loop": said[:1000] + ["thank", "you"] * (RECORDING_WORDS // 2),
        "unrelated": language.sentence(RECORDING_WORDS),
    }
    for name, words in outputs.items():
        (folder / f"{name}.jsonl").write_text(json.dumps({"id": "a", "text": " ".join(words)}))
    for name in list(outputs)[1:]:
        cost = cli(folder, "score", "ref.jsonl", f"{name}.jsonl", "--align")
        row(f"{RECORDING_WORDS:,} words, {name} output", "`score --align`", cost)


def history(folder: Path, options: Namespace) -> None:
    write_corpus(folder, "en", 18_000)
    for count in (5, 500):
        project = harness.Project(folder / f"{count}.db")
        project.testsets.add("set", folder / "ref.jsonl")
        for n in range(count):
            project.runs.add(f"v{n}", folder / f"v{n % 2 + 1}.jsonl", "set")
            if n % 5 == 0:
                project.baselines.set(f"v{n}")
    for line in ("history", "gate v3"):
        jobs = [partial(cli, folder, *line.split(), "--db", f"{count}.db") for count in (5, 500)]
        few, many = alternating(jobs, options.repeats)
        row("500 runs", f"`{line}`", f"{many}; {many.seconds / few.seconds:.2f}x that of 5 runs")
    growth = ((folder / "500.db").stat().st_size - (folder / "5.db").stat().st_size) / 495
    with (folder / "v1.jsonl").open(encoding="utf-8") as file:
        raw = sum(len(json.loads(line)["text"].encode()) for line in file)
    row("", "A stored run's size", f"{growth / raw:.2f}x its raw text")
