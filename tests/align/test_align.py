"""The aligner against a plain dynamic-programming oracle."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from harness.align import count_edits, count_errors, pieces
from harness.align.backtrace import trace
from harness.align.best_hits import best_hits
from harness.align.vocabulary import Vocabulary
from harness.transcripts.alignment import Alignment
from harness.transcripts.counts import Counts


def oracle(reference, hypothesis):
    """Fewest edits, then most hits, over the whole table of (edits, -hits, S, D, I)."""
    row = [(j, 0, 0, 0, j) for j in range(len(hypothesis) + 1)]
    for i, said in enumerate(reference, 1):
        above, row = row, [(i, 0, 0, i, 0)]
        for j, heard in enumerate(hypothesis, 1):
            e, h, s, d, n = above[j - 1]
            paired = (e, h - 1, s, d, n) if said == heard else (e + 1, h, s + 1, d, n)
            e, h, s, d, n = above[j]
            deleted = (e + 1, h, s, d + 1, n)
            e, h, s, d, n = row[-1]
            row.append(min(paired, deleted, (e + 1, h, s, d, n + 1)))
    return Counts(len(reference), *row[-1][2:])


def aligned_counts(references, hypotheses):
    """The counts of each pair, after checking that the alignment shows the same ones."""
    pairs = list(zip(references, hypotheses, strict=True))
    tally = count_edits(pairs)
    assert count_errors(pairs) == (tally.total.errors, tally.total.reference_words)
    for row, operations in enumerate(trace(references, hypotheses)):
        said, heard = references[row], hypotheses[row]
        columns = list(Alignment(row, "", "", said, heard, operations).columns())
        assert [word for _, word, _ in columns if word] == said
        assert [word for _, _, word in columns if word] == heard
        assert all((a == b) == (operation == "=") for operation, a, b in columns)
        assert tally[row] == Counts(len(said), *map(operations.count, "SDI"))
    return [tally[row] for row in range(len(references))]


def mutate(words, rate, vocabulary, rng):
    out = []
    for word in words:
        other = rng.choice(vocabulary)
        out += rng.choice([[], [other], [word, other]]) if rng.random() < rate else [word]
    return out


texts = st.lists(st.sampled_from(["a", "b", "ab", "the"]), max_size=14)


@given(st.lists(st.tuples(texts, texts), max_size=6))
def test_tiny_vocabulary_matches_oracle(pairs):
    references, hypotheses = [a for a, _ in pairs], [b for _, b in pairs]
    assert aligned_counts(references, hypotheses) == [oracle(*pair) for pair in pairs]


@pytest.mark.parametrize("size", [2, 3, 30])
def test_repetitive_text_matches_oracle(size):
    rng = random.Random(size)
    vocabulary = [f"w{n}" for n in range(size)]
    references = [
        rng.choices(vocabulary, k=rng.randint(1, 4)) * rng.randint(0, 15) for _ in range(150)
    ]
    hypotheses = [mutate(words, rng.random(), vocabulary, rng) for words in references]
    assert aligned_counts(references, hypotheses) == list(map(oracle, references, hypotheses))


def test_split_is_exact_at_the_documented_length():
    rng = random.Random(1)
    reference = list("aab" * 334)[: pieces.EXACT_WORDS]
    hypothesis = [*mutate(reference, 0.08, "ab", rng), *"ab" * 20]
    assert aligned_counts([reference], [hypothesis]) == [oracle(reference, hypothesis)]


@pytest.mark.parametrize("max_cells", [2**28, 10_000])
@pytest.mark.parametrize(("size", "rate"), [(2, 0.1), (3, 0.9), (500, 0.2), (500, 1.0)])
def test_cut_texts_keep_the_fewest_edits(monkeypatch, size, rate, max_cells):
    monkeypatch.setattr(pieces, "MAX_CELLS", max_cells)
    rng = random.Random(size)
    vocabulary = [f"w{n}" for n in range(size)]
    reference = rng.choices(vocabulary, k=3000)
    hypothesis = mutate(reference, rate, vocabulary, rng)
    [counts] = aligned_counts([reference], [hypothesis])
    assert counts.errors == Levenshtein.distance(reference, hypothesis)


def test_an_alignment_does_not_depend_on_its_batch():
    rng = random.Random(2)
    references = [rng.choices("abc", k=rng.randint(8, 15)) for _ in range(60)]
    hypotheses = [rng.choices("abc", k=rng.randint(8, 15)) for _ in range(60)]
    alone = [trace([a], [b])[0] for a, b in zip(references, hypotheses, strict=True)]
    assert trace(references, hypotheses) == alone


@pytest.mark.parametrize(
    ("reference", "hypothesis", "operations"),
    [
        ("the kitten purred", "the kitchen a purred", "=SI="),
        ("the kitten purred", "the a kitchen purred", "=IS="),
        ("we raised guidance", "we raise", "=SD"),
        ("no no", "no", "D="),
        ("a b", "b c", "D=I"),
    ],
)
def test_ties(reference, hypothesis, operations):
    assert trace([reference.split()], [hypothesis.split()]) == [operations]


def test_words_whose_code_points_are_surrogates():
    references = [[f"w{row}-{n}" for n in range(100)] for row in range(700)]
    hypotheses = [words[1:] for words in references]
    assert set(aligned_counts(references, hypotheses)) == {Counts(100, 0, 1, 0)}


@pytest.mark.parametrize("seed", range(40))
def test_long_texts_that_hardly_match_keep_the_most_hits(seed):
    rng = random.Random(seed)
    share, shared = rng.choice([0, 0.01, 0.03, 0.1]), [f"w{n}" for n in range(rng.choice([1, 8]))]
    said, heard = (
        [
            rng.choice(shared) if rng.random() < share else own
            for _ in range(rng.randint(1500, 1800))
        ]
        for own in ("a", "A")
    )
    [counts] = aligned_counts([said], [heard])
    assert counts == count_edits([(said, heard)], whole=True)[0]


@given(st.text("abxxx", max_size=12), st.text("abyyy", max_size=12))
def test_sparse_hits_are_those_of_the_oracle(said, heard):
    rows = [n for n, word in enumerate(said) if word in heard]
    hits = best_hits(said, heard, rows, range(-len(said), len(heard) + 1))
    assert all(said[i] == heard[j] for i, j in hits)
    gaps = [
        (i - a, j - b) for (a, b), (i, j) in pairwise([(-1, -1), *hits, (len(said), len(heard))])
    ]
    assert min(map(min, gaps)) > 0
    edits = sum(max(gap) - 1 for gap in gaps)
    assert (edits, len(hits)) == (oracle(said, heard).errors, oracle(said, heard).hits)


@pytest.mark.parametrize("seed", range(12))
def test_a_long_loop_keeps_the_most_hits(seed):
    rng = random.Random(seed)
    vocabulary = [f"w{n}" for n in range(200)]
    said, loop = rng.choices(vocabulary, k=2000), rng.sample(vocabulary, rng.randint(1, 5))
    heard = said[: rng.choice([0, 300])] + loop * (rng.randint(1500, 3000) // len(loop))
    assert max(len(a) * len(b) for a, b in pieces.cut(*Vocabulary().encode([said, heard]))) < 10**6
    assert aligned_counts([said], [heard]) == [count_edits([(said, heard)], whole=True)[0]]
