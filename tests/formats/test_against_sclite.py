"""What docs/migrating.md says about sclite, checked against the program where it is installed."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.pairing import pair

COMMAND = ["sclite"] if shutil.which("sclite") else ["sctk", "sclite"]
pytestmark = pytest.mark.skipif(not shutil.which(COMMAND[0]), reason="sclite is not installed")

PAGE = (Path(__file__).parents[2] / "docs" / "migrating.md").read_text("utf-8")
ROWS = re.findall(r"^\| ([^|]*) \| `(.*)` \| `(.*)` \| (\d) in (\d) \| (\d) in (\d) \|", PAGE, re.M)


def sclite(reference, output, *flags):
    """Return the alignment of each segment, as sclite prints it."""
    files = ["-r", reference, reference.suffix[1:], "-h", output, output.suffix[1:]]
    command = [*COMMAND, *files, *flags, "-o", "pralign", "stdout"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("row", ROWS, ids=[row[0] for row in ROWS])
def test_each_stated_difference(write, counts, row):
    case, said, heard, *numbers = row
    paths = write("a.trn", f"{said} (s-1)\n"), write("b.trn", f"{heard} (s-1)\n")
    printed = sclite(*paths, "-i", "rm", *re.findall(r"with `(-\w)`", case))
    hits, *edits = map(int, re.search(r"#I\) (.*)", printed)[1].split())
    words, *ours = counts(*paths)
    assert [sum(edits), hits + sum(edits[:2]), sum(ours), words] == list(map(int, numbers))


def test_the_table_is_found():
    assert len(ROWS) >= 7


@pytest.mark.parametrize("seed", range(10))
def test_each_word_goes_to_the_segment_that_sclite_gives_it(write, both, seed):
    rng, stm, ctm = random.Random(seed), "", ""
    for place in ("q A", "r A", "r B"):
        times = sorted(rng.sample(range(60), 12))
        for n, (start, end) in enumerate(zip(times[::2], times[1::2], strict=True)):
            text = "IGNORE_TIME_SEGMENT_IN_SCORING" if n and rng.random() < 0.2 else "go"
            stm += f"{place} s {start} {end} {text}\n"
        for start in sorted(rng.sample(range(65), 30)):
            ctm += f"{place} {start + 0.25} {rng.choice([0.25, 0.5, 1])} w{start}\n"
    paths = write("a.stm", stm), write("b.ctm", ctm)
    theirs = [re.findall(r"w\d+", x.lower()) for x in re.findall("HYP:.*", sclite(*paths))]
    assert [text.split() for text in pair(*both(*paths)).outputs.texts] == theirs
