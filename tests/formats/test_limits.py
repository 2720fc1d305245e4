"""Input past a limit is refused in a process with little memory and time."""

import gzip
import io
import re
import subprocess
import sys
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from openpyxl.utils import get_column_letter

from harness.transcripts import limits
from tests.formats.corpus import parquet, xlsx

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from harness.transcripts.errors import HarnessError
from harness.formats import Source
from harness.pairing import read_references
try:
    read_references(Source(sys.argv[1]))
except HarnessError as error:
    print(error)
"""


def bomb(unit, size):
    """A gzip file of many equal members."""
    member = unit * (2**20 // len(unit))
    return gzip.compress(member) * (size // len(member) + 1)


def zip_bomb():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w") as member,
    ):
        for _ in range(100):
            member.write(b"<si/>" * 2**18)
    return out.getvalue()


def parquet_bomb():
    """Eight gigabytes of one string."""
    indices = pyarrow.array([0] * 8000)
    column = pyarrow.DictionaryArray.from_arrays(indices, ["go " * 350_000])
    out = io.BytesIO()
    table = pyarrow.table({"text": column})
    pyarrow.parquet.write_table(table, out, store_schema=False, dictionary_pagesize_limit=2**24)
    return out.getvalue()


def parquet_of_runs():
    zeros = pyarrow.repeat(0, 1_000_000)
    return parquet({"text": zeros, **{f"c{n}": zeros for n in range(40)}})


def nested(depth):
    return '{"id": 1, "text": "a"}\n{"id": 2, "text": "a", "x": ' + "[" * depth + "]" * depth + "}"


CASES = {
    "size.txt.gz": (lambda: bomb(b"go " * 300 + b"\n", 4 * limits.FILE_BYTES), "1,024 MiB"),
    "lines.txt.gz": (lambda: bomb(b"\n", limits.FILE_BYTES // 2), "20,000,000 lines"),
    "line.jsonl.gz": (lambda: bomb(b"a", 4 * limits.FILE_BYTES), "line 1: longer"),
    "twice.txt.gz": (lambda: gzip.compress(bomb(b"a", limits.FILE_BYTES)), "not utf-8"),
    **{
        f"empty.{suffix}.gz": (lambda: bomb(b"\n", 18 * 2**20), "5,000,000")
        for suffix in ("txt", "csv", "jsonl", "stm")
    },
    "dictionary.parquet": (parquet_bomb, "1,024 MiB"),
    "runs.parquet": (parquet_of_runs, "1,024 MiB"),
    "bomb.xlsx": (zip_bomb, "100 times its size"),
    "deep.jsonl": (lambda: nested(limits.JSON_DEPTH), "line 2: JSON is nested"),
    "deeper.jsonl": (lambda: nested(1_000_000), "line 2: JSON is nested"),
    "deep.json": (lambda: "[" * 1_000_000, "JSON is nested"),
    "wide.jsonl": (lambda: "".join(f'{{"f{n}": 1}}\n' for n in range(50_000)), "more fields"),
    "many.trn": (lambda: "{ a / b } " * 100_000 + "(u1)", "line 1: more alternatives"),
    "deep.trn": (lambda: "{ a / " * 5000 + "}" * 5000 + "(u1)", "nested deeper"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", CASES)
def test_refused_under_a_cap(write, name):
    make, message = CASES[name]
    command = [sys.executable, "-c", PROGRAM, write(name, make())]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert name in result.stdout, result.stderr
    assert message in result.stdout


def test_input_at_the_limits_is_read(read):
    assert len(read("a.jsonl", nested(limits.JSON_DEPTH - 1))) == 2
    assert read("a.trn", "(a) " * limits.ALTERNATIVES + "(u1)").alternatives
    assert len(read("a.csv", f"id,text\nu1,{'go ' * 3_000_000}").texts[0].split()) == 3_000_000


def test_a_workbook_formatted_across_all_columns_is_read(read):
    rows = [["id", "text"], *([f"u{n}", "go"] for n in range(40))]
    letters = list(map(get_column_letter, range(3, 16_001)))

    def widened(row):
        cells = "".join(f'<c r="{letter}{row[1].decode()}" s="0"/>' for letter in letters)
        return row[0] + cells.encode()

    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx(rows))) as plain, zipfile.ZipFile(out, "w") as wide:
        for name in plain.namelist():
            wide.writestr(name, re.sub(rb'<row r="(\d+)".*?(?=</row>)', widened, plain.read(name)))
    assert len(out.getvalue()) > 10**7
    assert read("a.xlsx", out.getvalue()).texts == ["go"] * 40
