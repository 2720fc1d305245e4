import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness.formats import csv_text, export_format, export_text
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts
from harness.transcripts.notation import first_reading, parse

PIECES = [*"=+-@'\",;|\t\n\r (){}/\0\u2028é", "go", "null", "text", "id", ";;", "1.0"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=1, max_size=4)


def words(texts):
    return [text.split() for text in texts]


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "tsv", "trn"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(texts=TEXTS, keyed=st.booleans())
def test_any_text_comes_back(read, format, texts, keyed):
    original = Transcripts("a", texts, [f"-{n}" for n in range(len(texts))] if keyed else None)
    try:
        content = export_text(original, format)
    except HarnessError as error:
        assert format == "trn"
        assert set("(){}@") & set("".join(texts))
        assert "jsonl or csv" in str(error)
        return
    back = read(f"a.{format}", content)
    assert back.labels == original.labels or len(texts) == 1
    said = [" ".join(first_reading(parse(t))) if back.alternatives else t for t in back.texts]
    assert words(said) == words(texts)


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "tsv"])
def test_results_hold_both_sides_and_their_fields(write, both, format):
    fields = {
        "speaker": ["=s", None],
        "duration": [1.5, 2.0],
        "entities": [["a, b", "c"], []],
        "noisy": [True, False],
    }
    original = Transcripts("a", ["{ a / b }", ""], ["007", "7"], fields, alternatives=True)
    content = export_text(original, format, hypotheses=["(a) {", "+1"])
    references, outputs = both(write(f"a.{format}", content))
    assert (references.ids, references.texts) == (original.ids, original.texts)
    assert (references.fields, references.alternatives) == (fields, True)
    assert outputs.texts == ["(a) {", "+1"]


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "tsv"])
def test_times_and_ignored_regions_survive(read, write, counts, tmp_path, format):
    stm = "r A s 0 1 { a / b }\nr A s 1 2 IGNORE_TIME_SEGMENT_IN_SCORING\nr A s 2 3 c\n"
    exported = write(f"a.{format}", export_text(read("a.stm", stm), format))
    ctm = write("b.ctm", "r A 0.1 0.1 b\nr A 1.5 0.1 noise\nr A 2.5 0.1 x\n")
    assert counts(exported, ctm) == counts(tmp_path / "a.stm", ctm) == (2, 1, 0, 0)


def test_no_text_is_a_formula():
    content = csv_text(["=a", "b"], [["+1", -1], [" @x", "-"]])
    assert list(csv.reader(io.StringIO(content))) == [["'=a", "b"], ["'+1", "-1"], ["' @x", "'-"]]


def test_trn_refuses_what_it_cannot_hold():
    with pytest.raises(HarnessError, match="an id that trn cannot hold"):
        export_text(Transcripts("a", ["go"], ["a (2)"]), "trn")
    with pytest.raises(HarnessError, match="one side only"):
        export_text(Transcripts("a", ["go"]), "trn", hypotheses=["no"])


def test_the_format_follows_the_name():
    names = ["a.CSV", "a.jsonl", "a.json", "a.tsv", "a.trn", "a"]
    assert [*map(export_format, names)] == ["csv", "jsonl", "json", "tsv", "trn", "jsonl"]
    assert export_format("a.txt", "trn") == "trn"


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("a.xlsx", None),
        ("a.parquet", "csv"),
        ("a.jsonl.gz", None),
        ("a.stm", None),
        ("a.csv", "trn"),
    ],
)
def test_a_name_that_promises_another_format_is_refused(name, format):
    with pytest.raises(HarnessError, match="cannot export"):
        export_format(name, format)
