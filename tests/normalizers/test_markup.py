"""What was not said goes, in any container, and what was said stays."""

import csv
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import harness
from harness.normalizers import get_normalizer, markup
from harness.transcripts.alignment import UNHEARD

MARKED = [
    "\x1b[32mopen\x1b[0m the \x1b[38;5;71mga\x1b[0mte please",
    "[00:00.000 --> 00:02.000] open the gate\n[00:02.000 --> 00:03.000] please",
    "[0.00s -> 1.50s] Ann Lee: open the gate\n[1.50s -> 2.50s] Bob Ray: please",
    "0.000000\t1.500000\topen the gate\n1.500000\t2.000000\tplease",
    "SPEAKER 1: open the gate\nSPEAKER 2: please",
    "[SPEAKER_00]: open the gate [SPEAKER_TURN] please",
    "Speaker 1\nopen the gate\n\nSpeaker 2\nplease",
    "SPEAKER: S1\nopen the gate\nSPEAKER: UU\nplease",
    "Ann: open\nBob: the gate\nAnn: please",
    "A: open the gate\nB: please",
    "Doctor: open\nthe\ngate\nPatient: please",
    "Agent: Open the gate. Customer: Please.",
    ">> open the gate >> please",
    "OPEN <COMMA> THE GATE <PERIOD> PLEASE <QUESTIONMARK>",
    "<sos/eos> <spk:1> open the gate please <en-US> <es-419>",
    "<|en|><|transcribe|><|0.00|> open the gate please<|2.00|>",
    "language English<asr_text>open the gate please",
    "%HESITATION open the(2) gate {NOISE} please <sil>",
    "%uh open the gate %UM please",
    "open;verb the;dt gate;noun;x please",
    "IGNORETIMESEGMENTINSCORING open the gate please IGNORE_TIME_SEGMENT_IN_SCORING",
]
ONLY_IN_CELLS = [
    "0.0s - 1.5s : open the gate please",
    "Speaker 1  00:03\nopen the gate\nSpeaker 2  00:05\nplease",
    "Speaker 0    00:00:01    open the gate please",
    '{\\an8}<v Ann><font color="#ffff00">open</font> <i>the</i> <c.loud>gate</c> please',
    "&gt;&gt; open&nbsp;the gate &lt;unk&gt; please",
]
SPEECH = [
    "Note: bring milk",
    "Note: bring milk\nWarning: it spills\nNote: bring a cloth",
    "Diagnosis: flu\nPlan: rest",
    "Chief Complaint: cough\nBlood Pressure: high",
    "He said: go\nShe said: no\nHe said: yes",
    "Patient: John Smith",
    "Star Wars: the sequel",
    "the speaker two: is broken",
    "Speaker one",
    "I came;I saw;we won",
    "yes;no",
    "Open the gate;close the door.",
    "it (almost) fell [sort of] on <that thing>",
    "try (cough medicine) or (music theory)",
    "the language English is hard",
]


@pytest.mark.parametrize("language", ["en", "de", "fi"])
@pytest.mark.parametrize("text", MARKED + ONLY_IN_CELLS)
def test_markup_goes(text, language):
    assert get_normalizer("standard", language).words(text) == ["open", "the", "gate", "please"]


@pytest.mark.parametrize("text", SPEECH)
def test_speech_stays(text):
    bare = "".join(character if character.isalpha() else " " for character in text)
    words = get_normalizer().words
    assert words(text) == words(bare)


@pytest.mark.parametrize("text", ["12:30:45 is the time", "John (3:16) says", "section 5(2) says"])
def test_numbers_that_were_said_stay(text):
    digits = "".join(filter(str.isdigit, "".join(get_normalizer().words(text))))
    assert digits == "".join(filter(str.isdigit, text))


@pytest.mark.parametrize("name", ["none", "basic"])
def test_the_plain_normalizers_keep_markup(name):
    assert len(get_normalizer(name).words("SPEAKER 1: go <COMMA>")) == 4


def test_the_same_text_scores_the_same_in_any_container(tmp_path):
    texts = {f"u{n}": text for n, text in enumerate(MARKED + SPEECH)}
    (tmp_path / "folder").mkdir()
    for key, text in texts.items():
        (tmp_path / "folder" / f"{key}.txt").write_text(text, encoding="utf-8")
    rows = [{"id": key, "text": text} for key, text in texts.items()]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with (tmp_path / "rows.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "text"), *texts.items()])
    said = {key: harness.normalize(text, "en") for key, text in texts.items()}
    for name in ("folder", "rows.jsonl", "rows.csv"):
        assert harness.wer(said, tmp_path / name, "en") == 0, name


@pytest.mark.parametrize(
    "mark", ["<inaudible>", "[Inaudible 00:01:22]", "(unintelligible)", "[inaudible?]", "<UNIN/>"]
)
def test_only_a_reference_keeps_a_mark_for_unheard_speech(mark):
    rules, text = get_normalizer(), f"twenty {mark} five [noise] cats"
    assert rules.reference_words(text) == ["20", UNHEARD, "5", "cats"]
    assert rules.words(text) == ["20", "5", "cats"]


@pytest.mark.parametrize(
    ("language", "split", "whole"),
    [
        ("en", "I didn 't , it 's do n't can ' t we ’ ll", "I didn't, it's don't can't we'll"),
        ("en", "at l' hôtel", "at l'hôtel"),
        ("fr", "l' hôtel qu ' il d’ abord", "l'hôtel qu'il d'abord"),
        ("it", "dell' anno", "dell'anno"),
        ("fr", "l 'hôtel", "l'hôtel"),
    ],
)
def test_tokenized_text(language, split, whole):
    words = get_normalizer("standard", language).words
    assert words(split) == words(whole)


PIECES = sorted({piece for text in MARKED + ONLY_IN_CELLS for piece in re.findall(r"\S+|\s", text)})


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, *MARKED, *ONLY_IN_CELLS, *SPEECH]), max_size=6))
def test_looking_at_the_signs_finds_what_a_search_finds(pieces):
    text = "".join(pieces)
    for rule in markup._RULES:
        assert rule.may_match(text) or re.sub(rule.pattern, rule.replacement, text) == text
