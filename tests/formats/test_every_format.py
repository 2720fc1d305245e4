import gzip
import io
import sys

import pytest

from harness.formats import Source
from harness.pairing import read_references
from harness.transcripts.errors import HarnessError
from tests.formats.corpus import WRITERS, write_corpus

SAID = {
    "11-22-0001": "open the gate",
    "11-22-0002": "null NA café it's None",
    "11-22-0003": "go on",
}
HEARD = {"11-22-0001": "open a gate now", "11-22-0002": "null NA it's None", "11-22-0003": "go on"}
EXPECTED = (10, 1, 1, 1)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return {
        name: [write_corpus(tmp_path_factory.mktemp("side"), name, side) for side in (SAID, HEARD)]
        for name in WRITERS
    }


@pytest.mark.parametrize("reference", WRITERS)
def test_one_corpus_scores_the_same_in_any_mix(files, counts, reference):
    found = {name: counts(files[reference][0], files[name][1]) for name in WRITERS}
    assert found == dict.fromkeys(WRITERS, EXPECTED)


@pytest.mark.parametrize("name", WRITERS)
def test_references_need_no_other_file(files, name):
    references = read_references(Source(files[name][0]))
    assert [text.split() for text in references.texts] == [t.split() for t in SAID.values()]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("change", ["gzip", "windows"])
def test_files_as_saved(files, counts, tmp_path, name, change):
    root = write_corpus(tmp_path, name, HEARD)
    for path in [path for path in tmp_path.rglob("*") if path.is_file()]:
        content = path.read_bytes()
        if change == "gzip":
            path.unlink()
            path.with_name(path.name + ".gz").write_bytes(gzip.compress(content))
        elif name not in ("xlsx", "parquet"):
            crlf = content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
            path.write_bytes(b"\xef\xbb\xbf" + crlf + b"\r\n")
    root = root if root.exists() else root.with_name(root.name + ".gz")
    assert counts(files["jsonl"][0], root) == EXPECTED


@pytest.mark.parametrize("name", WRITERS)
def test_standard_input(files, counts, monkeypatch, tmp_path, name):
    path, reference, expected = files[name][1], files["jsonl"][0], EXPECTED
    if path.is_dir():
        path = next(path.rglob("11-22-0001*.*"))
        reference = write_corpus(tmp_path, "nlp", {"11-22-0001": SAID["11-22-0001"]})
        reference, expected = reference / "11-22-0001.nlp", (3, 1, 0, 1)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert counts(reference, Source("-")) == expected


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"icefall", "leaderboard"}))
def test_a_reference_is_never_scored_against_itself(files, both, name):
    with pytest.raises(HarnessError, match="against itself"):
        both(files[name][0])


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"nemo"}))
def test_a_copy_is_a_perfect_output(files, counts, tmp_path, name):
    assert counts(files[name][0], write_corpus(tmp_path, name, SAID)) == (10, 0, 0, 0)


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"ctm"}))
def test_an_empty_output_is_deletions(files, counts, tmp_path, name):
    output = write_corpus(tmp_path, name, SAID | {"11-22-0001": ""})
    assert counts(files["jsonl"][0], output) == (10, 0, 3, 0)


def test_nlp_and_ctm_of_one_output_score_the_same(data, counts):
    folder = data / "formats"
    for normalizer in ("none", "basic", "standard"):
        nlp, ctm = (
            counts(folder / "nlp-reference", folder / name, normalizer)
            for name in ("nlp-rev-kaldi", "ctm-rev-kaldi")
        )
        assert nlp == ctm
        assert nlp[0] > 2500
