import re
from pathlib import Path

import pytest

from harness.formats import NAMES, Source
from harness.normalizers import get_normalizer
from harness.pairing import read_references
from harness.scoring.alternatives import best_reference
from harness.transcripts import limits
from tests.formats.corpus import parquet, xlsx

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
# The paragraph above an example names its file first.
EXAMPLES = re.findall(r"\n\n[^`\n]*`([^`]+)`(?:[^\n]|\n(?!\n))*\n\n```\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(("name", "content"), EXAMPLES, ids=[name for name, _ in EXAMPLES])
def test_each_example_says_open_the_gate(write, name, content):
    rows = [line.split("\t") for line in content.strip().split("\n")]
    if name.endswith(".xlsx"):
        content = xlsx(rows)
    elif name.endswith(".parquet"):
        content = parquet({name: values for name, *values in zip(*rows, strict=True)})
    path = write(name, content)
    [text] = read_references(Source(path.parent if name.startswith("a.") else path)).texts
    words, said = get_normalizer("basic", "en").words, ["open", "the", "gate"]
    assert words(best_reference(text, said, words)) == said


def test_the_page_is_complete():
    assert len(EXAMPLES) == PAGE.count("```") // 2
    assert all(f"`{name}`" in PAGE for name in NAMES)
    for name, value in vars(limits).items():
        if name.isupper():
            assert f"{value // 2**20 if name.endswith('BYTES') else value:,}" in PAGE
