"""Time asr-harness beside its peers, and on large inputs. Each part prints Markdown tables."""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

from benchmarks import (
    agreement,
    formats,
    languages,
    peers,
    relative,
    scale,
    simulation,
    speakers,
    width,
)

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (peers, relative, width, scale, simulation, formats, languages, speakers, agreement)
}
EARNINGS = Path(__file__).resolve().parents[2] / "shared" / "data" / "earnings21"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", default=["peers"], help=f"of {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, default=EARNINGS, help="the Earnings-21 folder")
    parser.add_argument("--repeats", type=int, default=5, help="of each contestant")
    parser.add_argument("--only", type=re.compile, default="", help="rows that match this pattern")
    parser.add_argument("--sizes", type=int, nargs=3, default=width.SIZES, help="for width")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            print(f"\n## {part}\n", flush=True)
            PARTS[part].main(options, Path(folder))


main()
