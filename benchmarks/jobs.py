"""The calls that are timed inside a process: `python -m benchmarks.jobs JOB FILE...`.

A job imports what it needs and prepares its input, then gives the function to time.
"""

import gzip
import json
import sys
import time
from pathlib import Path

LOOP_PAIRS = 3000


def texts(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line)["text"] for line in file]


def ours(function, normalizer, language, reference, hypothesis, *measures):
    import harness

    if normalizer == "none":
        import harness.align.bulk  # NumPy loads outside the timing, as a peer's library does.

    call, said, heard = getattr(harness, function), texts(reference), texts(hypothesis)
    options = {"measures": measures} if measures else {}
    if any(name.startswith(("keyword", "weighted", "all")) for name in measures):
        options |= {"keywords": "keywords.txt", "weights": "weights.txt"}
    return lambda: call(said, heard, language, normalizer, **options)


def peer(module, function, reference, hypothesis):
    call, said, heard = getattr(__import__(module), function), texts(reference), texts(hypothesis)
    return lambda: call(said, heard)


def _tools(whose):
    """A normalizer, and WER with it."""
    if whose == "ours":
        import harness

        return harness.normalize, harness.wer
    import jiwer
    from whisper_normalizer.english import EnglishTextNormalizer

    normalize = EnglishTextNormalizer()
    return normalize, lambda said, heard: jiwer.wer(normalize(said), normalize(heard))


def normalizing(whose, *paths):
    normalize, everything = _tools(whose)[0], [text for path in paths for text in texts(path)]
    return lambda: list(map(normalize, everything))


def loop(whose, reference, hypothesis):
    """One short pair at a time, each a different one."""
    wer, pairs = _tools(whose)[1], zip(texts(reference), texts(hypothesis), strict=True)
    short = [pair for pair in pairs if 5 <= len(pair[0].split()) <= 15][:LOOP_PAIRS]
    return lambda: [wer(*pair) for pair in short]


def bootstrap(whose, *paths):
    """From texts to an interval, with the utterance as the unit."""
    sides = [texts(path) for path in paths]
    if whose == "ours":
        import harness
        import harness.gate.verdicts  # NumPy loads outside the timing, as the peer's library does.

        return lambda: harness.compare(*sides, normalizer="none")
    from kaldialign import bootstrap_wer_ci

    return lambda: bootstrap_wer_ci(*([text.split() for text in side] for side in sides))


def read(path):
    from harness.formats import Source
    from harness.pairing.reading import read_references

    return lambda: read_references(Source(Path(path)))


if __name__ == "__main__":
    job = globals()[sys.argv[1]](*sys.argv[2:])
    start = time.perf_counter()
    job()
    print(time.perf_counter() - start)
