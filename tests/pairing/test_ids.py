import pytest

from harness.pairing.ids import match_ids
from harness.transcripts.errors import HarnessError


@pytest.mark.parametrize(
    ("references", "hypotheses", "expected"),
    [
        ("a b c", "c a", [1, None, 0]),
        ("a.wav clips/b.WAV c", "clips/a.flac b c.mp3", [0, 1, 2]),
        ("007 a.1", "7 a", [None, None]),
        ("a.wav@3 b.wav@1", "b a", [1, 0]),
        ("a.wav@3 a.wav@5", "a", [None, None]),
        ("a.wav@3", "a.wav@5", [None]),
        ("a", "A", [None]),
        ("a a.wav", "a.wav", [None, 0]),
        ("café.wav", "cafe\u0301", [0]),
        ("/x/a.wav@3 /x/a.wav", "a a@3", [1, 0]),
        ("/x/s1/a.wav /x/s2/a.wav", "C:\\y\\s2\\a.wav C:\\y\\s1\\a.wav", [1, 0]),
        ("/x/clips/a.wav /x/clips/b.wav", "/y/wavs/b.wav /y/wavs/a.wav", [1, 0]),
        ("/x/s1/a.wav /x/s2/b.wav", "/out/a.wav /out/b.wav", [0, 1]),
        ("s1/a.wav s2/a.wav", "s2/a", [None, 0]),
        ("ann/a.wav bob/b.wav", "bob/a.wav ann/b.wav", [None, None]),
        ("ann/a.wav bob/b.wav", "bob/a.wav", [None, None]),
        ("ann/a.wav bob/b.wav", "bob/b.wav eve/a.wav", [None, 0]),
        ("spk1/a.wav", "spk2/a.wav", [None]),
        ("/x/spk1/a.wav", "/x/spk2/a.wav", [None]),
        ("clips/a.wav", "wavs/a.wav", [0]),
        ("/box1/a.wav", "/box2/a.wav", [0]),
        ("ann/a.wav", "bob/a.wav", [None]),
    ],
)
def test_matching(references, hypotheses, expected):
    assert match_ids(references.split(), hypotheses.split()) == expected


def test_case_is_ignored_on_request():
    assert match_ids(["a", "A", "b"], ["A", "B", "a"], caseless=True) == [2, 0, 1]


@pytest.mark.parametrize(
    ("references", "hypotheses"),
    [("s1/a.wav s2/a.wav", "a"), ("a", "a.wav a.mp3"), ("s1/a.wav s2/a.wav", "s1/a.wav a.wav")],
)
def test_ambiguous_ids_are_refused(references, hypotheses):
    with pytest.raises(HarnessError, match="ambiguous ids"):
        match_ids(references.split(), hypotheses.split())
