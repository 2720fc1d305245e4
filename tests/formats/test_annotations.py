"""TextGrid, ELAN and CHAT."""

import pytest

from harness.formats import Source
from harness.pairing import read_references
from harness.transcripts.errors import HarnessError
from tests.formats.corpus import eaf, textgrid

ANN, BOB = [(0, 1, 'say "é" = 2'), (1, 4, ""), (4, 5, "now")], [(2, 3, "on")]
WORDS, PHONES = [(0, 1, "go"), (1, 2, "sil"), (2, 3, "on")], [(0, 1, "G"), (1, 2, "OW1")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("short", [False, True])
def test_textgrid(read, short, encoding):
    found = read("a.TextGrid", textgrid({"Ann": ANN, "Bob": BOB}, short).encode(encoding))
    assert found.texts == ['say "é" = 2 on now']
    assert [each[1:4] for each in found.segments[0]] == [
        (0, 1, "Ann"),
        (2, 3, "Bob"),
        (4, 5, "Ann"),
    ]


@pytest.mark.parametrize("writer", [textgrid, eaf])
@pytest.mark.parametrize(
    ("tiers", "speaker"),
    [
        ({"words": WORDS, "phones": PHONES}, None),
        ({"Ann - phones": PHONES, "Ann - words": WORDS}, "Ann"),
        ({"words": WORDS, "utterance": [(0, 3, "go on")], "notes": BOB}, None),
        ({"Ann": [(0, 3, "go on")], "words": WORDS, "translation": BOB}, "Ann"),
    ],
)
def test_each_word_counts_once(read, writer, tiers, speaker):
    found = read("a.txt", writer(tiers))
    assert (found.texts, found.segments[0][0].speaker) == (["go on"], speaker)


def test_unclear_tiers_need_the_flag(read):
    content = textgrid({"text": WORDS, "English": BOB})
    with pytest.raises(HarnessError, match=r"'text', 'English'.*--text-field"):
        read("a.TextGrid", content)
    assert read("a.TextGrid", content, text_field="English").texts == ["on"]


def test_a_textgrid_that_is_cut_short(read):
    with pytest.raises(HarnessError, match="not a whole TextGrid"):
        read("a.TextGrid", textgrid({"Ann": ANN})[:-20])


def test_elans_dependent_tiers(read):
    def child(name, text):
        return (
            f'<TIER TIER_ID="{name}" PARENT_REF="ref@A" PARTICIPANT="Ann"><ANNOTATION>'
            f'<REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="ref@A1">'
            f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>"
        )

    content = eaf({"ref@A": [(1, 2, "001")]}, child("tx@A", "R&amp;D") + child("German", "nein"))
    assert [each[:4] for each in read("a.eaf", content).segments[0]] == [("R&D", 1, 2, "Ann")]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("<I want> [/] I want (.) it . [+ bch]", "I want I want it."),
        ("&-uh &=laughs (be)cause gonna [: going to] +...", "uh because gonna"),
        ("ice+cream T_V b@l no: 0is xxx ?", "ice cream T V b no <unintelligible>"),
        ("+< go\n\ton !", "go on!"),
        ("0 [=! cries] .", ""),
    ],
)
def test_chats_codes_are_not_speech(read, line, text):
    content = (
        f"@Begin\n@ID:\teng\n*CHI:\t{line} \x150_1500\x15\n%mor:\tv|go\n\tn|it\n*MOT:\tok\n@End\n"
    )
    found = read("a.cha", content)
    assert found.texts == [f"{text} ok".strip()]
    assert not text or found.segments[0][0][1:4] == (0, 1.5, "CHI")


def test_a_consultation_with_a_file_for_each_speaker(data):
    found = read_references(Source(data / "formats" / "textgrid"))
    assert found.ids == ["day1_consultation01"]
    assert {each.speaker for each in found.segments[0]} == {"Doctor", "Patient"}
    assert "UNSURE" not in found.texts[0]


SENTENCE, ITS_WORDS = [(0, 2, "Go on.")], [(0, 1, "go"), (1, 2, "on")]


@pytest.mark.parametrize(
    ("tiers", "text"),
    [
        ({"Wort": ITS_WORDS, "Satz": SENTENCE}, "Go on."),
        ({"ORT-MAU": ITS_WORDS, "KAN-MAU": [(0, 1, "g@U")], "MAU": [(0, 1, "g")]}, "go on"),
        ({"segments": SENTENCE}, "Go on."),
        ({"Phong": SENTENCE, "Kan Li": [(3, 4, "No.")], "Ge": [(5, 6, "No.")]}, "Go on. No. No."),
    ],
)
def test_tiers_are_told_apart_by_more_than_their_names(read, tiers, text):
    assert read("a.TextGrid", textgrid(tiers)).texts == [text]


def test_tiers_that_start_and_stop_together_are_no_two_speakers(read):
    tiers = {name: [(n, n + 1, name) for n in range(3)] for name in ("English", "Deutsch")}
    with pytest.raises(HarnessError, match="--text-field"):
        read("a.TextGrid", textgrid(tiers))


def test_chats_repetitions(read):
    content = "@Begin\n*CHI:\tno [x 3] <go on> [x 2] ↫b-b↫boy .\n"
    assert read("a.cha", content).texts == ["no no no go on go on boy."]
