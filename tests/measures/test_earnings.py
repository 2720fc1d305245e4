"""The measures and the diagnosis on real calls."""

import jiwer
import pytest

from harness.comparison.analysis import analyze
from harness.formats import Source
from harness.normalizers import get_normalizer
from harness.pairing import read_outputs, read_references
from harness.pairing.outputs import pair
from harness.scoring.rates import character_errors
from harness.scoring.run import score_runs
from harness.scoring.settings import Settings


@pytest.fixture(scope="module")
def runs(data):
    """One system on the whole calls, and on the same calls cut into utterances."""
    folder, runs = data / "earnings21", []
    settings = Settings(keywords=(folder / "keywords.txt").read_text(encoding="utf-8"))
    for size in ("long", "short"):
        references = read_references(Source(folder / size / "reference.jsonl.gz"))
        outputs = read_outputs(Source(folder / size / "rev-kaldi.jsonl.gz"), references)
        runs += score_runs(references, [("rev-kaldi", pair(references, outputs))], settings)
    return runs


def test_cer_equals_jiwers(runs):
    said, heard = (
        [" ".join(text.split()) for text in side.texts[:3]]
        for side in (runs[0].references, runs[0].outputs)
    )
    errors, characters = character_errors(said, heard, get_normalizer("none"))
    assert errors / characters == pytest.approx(jiwer.cer(said, heard), rel=1e-12)


def test_cutting_the_calls_hardly_moves_a_measure(runs):
    long, short = (analyze(run, ["all"], diagnose=True) for run in runs)
    undefined = {"weighted_wer", "rtfx", "latency_p50", "latency_p95", "ser"}
    for name in long.values.keys() - undefined:
        assert long.values[name] == pytest.approx(short.values[name], abs=0.01), name
    assert long.values["semantic_wer"] < long.values["compound_wer"] < runs[0].tally.total.wer
    assert long.diagnosis.failures["dropped_passage"].examples[0].id == "4346923"
