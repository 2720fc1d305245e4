import itertools
import random

import pytest

from harness.normalizers import get_normalizer
from harness.scoring import alternatives
from harness.scoring.alternatives import best_reference


@pytest.fixture(params=["listed", "lattice"])
def search(request, monkeypatch):
    if request.param == "lattice":
        monkeypatch.setattr(alternatives, "_MOST_READINGS", 0)


def cost(said, heard):
    """Edits, minus the hits, and substitutions, from a plain table."""
    row = [(n, 0, 0) for n in range(len(heard) + 1)]
    for word in said:
        above, row = row, [(row[0][0] + 1, 0, 0)]
        for n, other in enumerate(heard):
            edits, hits, swaps = above[n]
            diagonal = (edits, hits - 1, swaps) if word == other else (edits + 1, hits, swaps + 1)
            row.append(min(diagonal, *((e + 1, h, s) for e, h, s in (above[n + 1], row[n]))))
    return row[-1]


def draw(rng, vocabulary, length, depth=0):
    """Text in sclite's notation, and every reading of it."""
    texts, options = [], []
    for word in rng.choices(vocabulary, k=rng.randint(0, length)):
        kind = rng.random()
        if kind < 0.25 and depth < 2:
            branches = [draw(rng, vocabulary, 2, depth + 1) for _ in range(2)]
            texts.append("{ " + " / ".join(text or "@" for text, _ in branches) + " }")
            options.append([reading for _, readings in branches for reading in readings])
        else:
            texts.append(f"({word})" if kind < 0.35 else word)
            options.append([word, ""] if kind < 0.35 else [word])
    readings = {" ".join(" ".join(path).split()) for path in itertools.product(*options)}
    return " ".join(texts), sorted(readings)


@pytest.mark.parametrize(
    ("normalizer", "vocabulary"),
    [("none", "a b c"), ("standard", "twenty five hundred percent dollars uh is not it go")],
)
def test_against_listing_every_reading(search, normalizer, vocabulary):
    rng, words = random.Random(5), get_normalizer(normalizer, "en").words
    for _ in range(300):
        text, readings = draw(rng, vocabulary.split(), 8)
        spoken = rng.choice(readings).split()
        heard = words(" ".join(rng.choice([w, w, w, "", "go", f"{w} {w}"]) for w in spoken))
        best = best_reference(text, heard, words)
        assert best in readings
        assert cost(words(best), heard) == min(cost(words(r), heard) for r in readings), text


def test_a_number_that_spans_a_choice(search):
    words = get_normalizer("standard", "en").words
    assert best_reference("pay twenty { five / six }", words("pay 26"), words) == "pay twenty six"


def test_a_long_segment_with_many_choices():
    rng, words = random.Random(1), get_normalizer("standard", "en").words
    endings = rng.choices(["five", "six"], k=300)
    reference = " ".join(["we paid twenty { five / six } (maybe) for it"] * 300)
    spoken = " ".join(f"we paid twenty {ending} for it" for ending in endings)
    assert best_reference(reference, words(spoken), words) == spoken


def test_nothing_but_optional_words():
    reference = " ".join(f"(w{n})" for n in range(200))
    heard = [f"w{n}" for n in range(0, 200, 3)]
    assert best_reference(reference, heard, str.split).split() == heard
