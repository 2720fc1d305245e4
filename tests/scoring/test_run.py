import pytest

from harness import align
from harness.pairing.outputs import Paired
from harness.scoring import batches
from harness.scoring.run import reference_forms, score_runs
from harness.scoring.settings import Settings
from tests.measures.runs import make_runs, transcripts


@pytest.mark.parametrize("size", [5, 1000])
def test_an_utterance_is_aligned_once(monkeypatch, size):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", size)
    [run] = make_runs(["red cat", "big dog", "", "go home"], ["red hat", "dog", "", "home"])
    [alone] = [each for batch in run.alignments([1]) for each in batch]
    everything = [each for batch in run.alignments() for each in batch]
    assert [each.operations for each in everything] == ["=S", "D=", "", "D="]
    assert everything[1] == alone
    monkeypatch.setattr(align, "Traced", None)
    assert [each for batch in run.alignments() for each in batch] == everything
    some = [each for batch in run.alignments([3, 0, 1]) for each in batch]
    assert some == [everything[row] for row in (3, 0, 1)]


def test_the_references_tokens_can_be_given():
    references = transcripts(["Twenty <inaudible> cats.", "er singt"], {"language": ["en", "de"]})
    outputs = [("model", Paired(transcripts(["20 big hats", "singt"])))]
    said = reference_forms(references, Settings())
    assert said == ["20 <unheard> cats", "er singt"]
    [plain], [given] = (score_runs(references, outputs, Settings(), each) for each in (None, said))
    assert given.tally == plain.tally
    assert list(given.alignments()) == list(plain.alignments())
