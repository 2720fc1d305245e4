"""Small runs for the tests of measures and diagnosis."""

from hypothesis import strategies as st

from harness.comparison.analysis import analyze
from harness.pairing.outputs import pair
from harness.scoring.run import score_runs
from harness.scoring.settings import Settings
from harness.transcripts.model import Transcripts


def transcripts(texts, fields=None, alternatives=False):
    texts = [texts] if isinstance(texts, str) else list(texts)
    ids = [f"u{n}" for n in range(len(texts))]
    return Transcripts("test", texts, ids, fields or {}, alternatives=alternatives)


def make_runs(said, *outputs, fields=None, output_fields=None, alternatives=False, **settings):
    references = transcripts(said, fields, alternatives)
    paired = [
        (f"m{n}", pair(references, transcripts(heard, output_fields)))
        for n, heard in enumerate(outputs)
    ]
    return score_runs(references, paired, Settings(**settings))


def measured(name, said, heard, **options):
    (run,) = make_runs(said, heard, **options)
    return analyze(run, [name]).measured[name]


def value(name, said, heard, **options):
    return measured(name, said, heard, **options).value


def sums(name, said, heard, **options):
    return tuple(map(sum, measured(name, said, heard, **options).columns))


def sentences(words, min_size=0, max_size=8):
    return st.lists(st.sampled_from(words), min_size=min_size, max_size=max_size).map(" ".join)


def distinct_words(count, prefix="w"):
    """Words that no rule treats specially."""
    return [prefix + "".join("bcdfgkmpvz"[int(d)] for d in str(n)) + "o" for n in range(count)]
