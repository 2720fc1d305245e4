import pytest

from harness.formats import Source
from harness.transcripts.errors import HarnessError

STM = """;; a comment
r A s1 1 2 <O,F> a b
r A s2 4 5 c (uh) d
r A s1 6 7 IGNORE_TIME_SEGMENT_IN_SCORING
r A s1 8 9 {e/f}
r B s3 0 9 g
q A s4 0 1
"""


def ctm(*words, recording="r A"):
    return "".join(f"{recording} {start} 0.2 {word} 0.9\n" for start, word in words)


def test_nists_own_sample(data, write, counts):
    """We equal sclite, which ignores case and nothing else.

    `basic` also drops punctuation. It finds no error in funds/FUNDS' and SHARES'/shares, and it
    cuts U.S and P.'S in two. The four utterances that hold those words are the whole difference.
    """
    punctuated = ("(4t0c0204)", "(4t2c0207)", "(4t1c020d)", "(4t1c020g)")
    paths = [data / "formats" / "nist" / name for name in ("csrnab.ref", "csrnab.hyp")]

    def copies(change, without=()):
        for path in paths:
            lines = path.read_text("utf-8").split("\n")
            kept = [line for line in lines if not line.lower().endswith(without)]
            yield write(path.name, change("\n".join(kept)))

    assert counts(*copies(str.lower)) == (1406, 131, 12, 26)
    assert counts(*copies(str, punctuated), "basic") == counts(*copies(str.lower, punctuated))


@pytest.mark.parametrize("normalizer", ["none", "basic", "standard"])
def test_the_best_path_is_scored(write, counts, normalizer):
    reference = write("a.trn", "go { um / uh / @ } (well) { home / to bed } and/or (S1)\n")
    output = write("b.trn", "go well to bed and/or (s1)\n")
    plain = write("c.trn", "go well to bed and/or (s1)\n")
    assert counts(reference, output, normalizer) == counts(plain, output, normalizer)


def test_notation_is_text_in_other_formats(write, counts):
    assert counts(write("a.txt", "u1 { a / b } (c)\n"), write("b.txt", "u1 a\n")) == (6, 0, 5, 0)


def test_an_output_counts_its_first_alternatives(write, both):
    _, output = both(write("a.trn", "b (u1)\n"), write("b.trn", "{ a / b } (uh) (u1)\n"))
    assert (output.texts, output.alternatives) == (["a uh"], False)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.trn", "go (u1)\n{ a / b (u2)\n"),
        ("a.trn", "go (u1)\na } (u2)\n"),
        ("a.trn", "go (u1)\nno id\n"),
        ("a.trn", "go (u1)\nno ()\n"),
        ("a.stm", "r A s 0 1 go\nr A s 2 1 no\n"),
        ("a.stm", "r A s 0 1 go\nr A 2 3 no\n"),
        ("a.ctm", "r A 0 1 go\nr A 1 1 two words\n"),
    ],
)
def test_a_malformed_line_is_named(read, name, content):
    with pytest.raises(HarnessError, match=f"{name}, line 2"):
        read(name, content)


def test_words_go_to_segments_as_in_sclite(write, both):
    words = [(0.1, "early"), (1.9, "edge"), (1.1, "a"), (2.5, "gap"), (5.1, "lost"), (6.1, "no")]
    output = ctm(*words, (7.1, "f"), (20, "late"), recording="R 1")
    references, outputs = both(write("a.stm", STM), write("b.ctm", output))
    assert outputs.texts == ["early a", "edge gap", "f late", ""]
    assert outputs.ids == references.ids[:4]
    assert references.fields["speaker"] == ["s1", "s2", "s1", "s3", "s4"]
    assert references.fields["duration"] == [1, 1, 1, 9, 1]


def test_absent_and_unknown_recordings_are_left_to_pairing(write, counts):
    reference, heard = write("a.stm", STM), ctm((1.1, "a"))
    with pytest.raises(HarnessError, match="no output for 1 of the 5"):
        counts(reference, write("b.ctm", heard))
    heard += ctm((0, "uh"), recording="q A")
    assert counts(reference, write("b.ctm", heard)) == (6, 0, 5, 1)
    for place in ("z A", "q B"):
        with pytest.raises(HarnessError, match="1 extra id"):
            counts(reference, write("b.ctm", heard + ctm((0, "x"), recording=place)))


def test_words_go_to_kaldi_segments(write, counts):
    write("segments", "u1 r 0 2\nu2 r 2 4\n")
    output = write("b.ctm", ctm((1, "a"), (3, "x")))
    assert counts(write("text", "u1 a\nu2 b\n"), output) == (2, 1, 0, 0)


def test_segments_are_joined_for_whole_recordings(write, counts):
    stm, whole = write("a.stm", "r A s 5 6 c\nr A s 0 1 a b\n"), write("out/r.txt", "a b x").parent
    assert counts(stm, whole) == counts(whole, stm) == (3, 1, 0, 0)
    assert counts(Source(stm, id_field="recording"), whole) == (3, 1, 0, 0)
    with pytest.raises(HarnessError, match="ignored regions"):
        counts(write("a.stm", STM), whole)


def test_ignored_regions_are_never_scored_as_insertions(write, counts):
    stm = write("a.stm", "r A s 0 1 a\nr A s 1 9 IGNORE_TIME_SEGMENT_IN_SCORING\n")
    assert counts(stm, write("b.ctm", ctm((0, "a"), (5, "advert")))) == (1, 0, 0, 0)
    with pytest.raises(HarnessError, match="ignored regions"):
        counts(stm, write("out/r.txt", "a advert").parent)


def test_alternatives_in_a_ctm(write, counts):
    path = write(
        "a.ctm", "r A * * <ALT_BEGIN>\nr A 1 1 um\nr A * * <ALT>\nr A 1 1 uh\nr A * * <ALT_END>"
    )
    other = write("b.ctm", ctm((1, "uh")))
    assert (counts(path, other), counts(other, path)) == ((1, 0, 0, 0), (1, 1, 0, 0))


def test_a_trn_id_starts_with_its_speaker(read):
    assert read("a.trn", "go (S1-1)\nno (s1-2)\nso (s2_1)\n").fields == {
        "speaker": ["s1", "s1", "s2"]
    }
    assert read("b.trn", "go (utt-1)\nno (utt-2)\n").fields == {}
