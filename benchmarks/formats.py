"""Reading Earnings-21 `short` as JSON Lines, CSV, Kaldi text and a folder of text files."""

import csv
import json
import time
from argparse import Namespace
from functools import partial
from pathlib import Path

from benchmarks import timing
from harness.formats import Source
from harness.pairing import read_references


def main(options: Namespace, folder: Path) -> None:
    said = read_references(Source(next((options.data / "short").glob("reference*"))))
    paths = _write(folder, {f"u{row}": text for row, text in enumerate(said.texts)})
    costs = timing.alternating([partial(_read, x) for x in paths.values()], options.repeats)
    timing.header(f"Reading {len(said):,} utterances from", "CPU time", "Against JSON Lines")
    for name, cost in zip(paths, costs, strict=True):
        timing.row(name, f"{cost.seconds:.3g} s", f"{cost.seconds / costs[0].seconds:.1f}x")


def _write(folder: Path, texts: dict[str, str]) -> dict[str, Path]:
    names = {"JSON Lines": "a.jsonl", "CSV": "a.csv", "Kaldi text": "text", "A folder": "each"}
    paths = {kind: folder / name for kind, name in names.items()}
    rows = (json.dumps({"id": key, "text": text}) + "\n" for key, text in texts.items())
    paths["JSON Lines"].write_text("".join(rows), "utf-8")
    with paths["CSV"].open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("id", "text"), *texts.items()])
    paths["Kaldi text"].write_text("".join(f"{k} {text}\n" for k, text in texts.items()), "utf-8")
    paths["A folder"].mkdir()
    for key, text in texts.items():
        (paths["A folder"] / f"{key}.txt").write_text(text + "\n", "utf-8")
    return paths


def _read(path: Path) -> timing.Cost:
    start = time.process_time()
    read_references(Source(path))
    return timing.Cost(time.process_time() - start, 0)
