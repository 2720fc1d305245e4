from harness import align
from tests.measures.runs import make_runs


def test_an_utterance_is_aligned_once(monkeypatch):
    traced, trace = [], align.trace_pairs
    monkeypatch.setattr(align, "trace_pairs", lambda new: trace(traced.append(p) or p for p in new))
    [run] = make_runs(["red cat", "big dog", ""], ["red hat", "dog", ""])
    [[second]] = run.alignments([1])
    [everything] = run.alignments()
    assert list(run.alignments()) == [everything]
    assert everything[1] == second
    assert [each.operations for each in everything] == ["=S", "D=", ""]
    assert len(traced) == 3
