"""Test sets with as many errors as a test needs."""

import json
from pathlib import Path

WORDS = "red green blue pink grey teal gold lime navy plum".split()  # noqa: SIM905


def sentence(errors=0, length=10):
    """`length` words, of which the first `errors` are substituted."""
    return " ".join("wrong" if n < errors else WORDS[n % 10] for n in range(length))


def texts(errors, length=10):
    return {f"u{n}": sentence(count, length) for n, count in enumerate(errors)}


def write_jsonl(name, transcripts, **columns):
    rows = (
        {"id": key, "text": text, **{field: values[n] for field, values in columns.items()}}
        for n, (key, text) in enumerate(transcripts.items())
    )
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return name


def add_set(project, name="calls", count=20, **errors):
    """A test set of ten speakers, and a run for each model with so many errors an utterance."""
    speakers = [f"s{n % 10}" for n in range(count)]
    project.testsets.add(name, texts([0] * count), {"speaker": speakers})
    for model, each in errors.items():
        project.runs.add(model, texts([each] * count), name)
    return project
