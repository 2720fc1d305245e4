"""The normalizers that reproduce other projects' figures."""

import gzip
import json
import sys

import pytest

import harness
from harness.normalizers import get_normalizer
from harness.normalizers.published import whisper
from harness.transcripts.errors import HarnessError

# What `EnglishTextNormalizer` of openai-whisper 20250625 returns. The whisper-normalizer package
# changes most of these unless it is told not to.
OPENAI = {
    "the cause of it": "the cause of it",
    "John's car is kinda old": "john is car is kinda old",
    "I dunno, it’s 3:30 p.m.": "i dunno it s 3 30 p m",
    "call (714) 555-6789": "call 555 6789",
    "fifteen, nineteen forty": "151940",
    "account 0042 on Main St.": "account 42 on main saint",
    "five mm, O'Connor": "50 connor",
    "Mr. Grey paid twenty dollars [noise]": "mister gray paid $20",
}
LEADERBOARD = {
    "Erm, ahh, uh-huh, John's here": "john s here",
    "it's the B B C or a b": "it is the bbc or a b",
    "Katherine and Geoff": "catherine and jeff",
    "Wi-Fi e-mail, O.K.": "wifi email okay",
    "at 2:00 AM or half past four": "at 2 am or 4 30",
    "oh, room four oh one": "oh room 401",
    "the agency (NASA) [laughter] <unk> sent it": "the agency nasa sent it",
    "the colour costs twenty dollars.": "the color costs $20",
}


@pytest.mark.parametrize(("text", "expected"), OPENAI.items())
def test_whisper_gives_openais_output(text, expected):
    assert get_normalizer("whisper", "en-US").words(text) == expected.split()


def test_whisper_is_basic_in_other_languages():
    assert get_normalizer("whisper", "de").words("Zwei, Bären!") == ["zwei", "bären"]


@pytest.mark.parametrize(("text", "expected"), LEADERBOARD.items())
def test_leaderboard_rules(text, expected):
    assert get_normalizer("leaderboard").words(text) == expected.split()


def test_leaderboard_merges_compounds_either_way():
    assert harness.wer("a white paper", "a whitepaper", normalizer="leaderboard") == 0
    assert harness.wer("a whitepaper", "the white paper", normalizer="leaderboard") == 1 / 2
    assert harness.wer("a white paper", "a whitepaper", normalizer="whisper") == 2 / 3


def test_leaderboard_counts_as_kaldialign_does(data):
    kaldialign = pytest.importorskip("kaldialign")

    def texts(name):
        with gzip.open(data / f"earnings21/short/{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            return [json.loads(line)["text"] for line in file][::40]

    said, heard, words = texts("reference"), texts("google"), get_normalizer("leaderboard").words
    sides = ([tuple(words(text)) for text in side] for side in (said, heard))
    expected = kaldialign.batch_error_rate(*sides, merge_compounds=True)
    score = harness.score(said, heard, normalizer="leaderboard")
    assert (score.errors, score.reference_words) == (expected["total"], expected["ref_len"])


def test_leaderboard_is_for_english():
    with pytest.raises(HarnessError, match="is for English, not 'de'"):
        get_normalizer("leaderboard", "de")


@pytest.mark.parametrize("name", ["whisper", "leaderboard"])
def test_a_number_that_the_package_cannot_read_gets_a_message(name):
    with pytest.raises(HarnessError, match="cannot read the numbers"):
        get_normalizer(name).words("9" * 5000)


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "whisper_normalizer.english", None)
    with pytest.raises(HarnessError, match=r"pip install \"asr-harness\[whisper\]\""):
        whisper.load("en")
