"""Earnings-21 and PriMock57, against the figures that come with the data and our earlier ones."""

import gzip
import json
from functools import cache

import pytest
from rapidfuzz.distance import Levenshtein

from harness.normalizers import get_normalizer

WORDS_UNDER_WHISPER = 360_496


def texts(data, system, corpus="earnings21/long"):
    with gzip.open(data / corpus / f"{system}.jsonl.gz", "rt", encoding="utf-8") as file:
        return {call["id"]: call["text"] for call in map(json.loads, file)}


@cache
def calls(data, system, name, *corpus):
    words = get_normalizer(name).words
    return {call: words(text) for call, text in texts(data, system, *corpus).items()}


def errors(data, system, name, *corpus):
    output = calls(data, system, name, *corpus)
    return sum(
        Levenshtein.distance(reference, output[call], score_hint=1000)
        for call, reference in calls(data, "reference", name, *corpus).items()
    )


def size(data, name):
    return sum(map(len, calls(data, "reference", name).values()))


@pytest.mark.parametrize("system", ["reference", "microsoft", "kaldi-librispeech"])
def test_twice_equals_once(data, system):
    words = get_normalizer().reference_words
    for once in map(words, texts(data, system).values()):
        assert words(" ".join(once)) == once


def test_the_reference_is_about_as_long_as_under_whisper(data):
    assert size(data, "standard") == pytest.approx(WORDS_UNDER_WHISPER, rel=0.02)


@pytest.mark.parametrize(
    ("system", "limit"),
    [
        ("rev-kaldi", 45_296 * 0.97),
        ("microsoft", 47_973),
        ("amazon", 54_779),
        ("google", 52_110),
        ("kaldi-librispeech", 181_864),
    ],
)
def test_fewer_errors_than_under_whisper(data, system, limit):
    assert errors(data, system, "standard") < limit


@pytest.mark.parametrize(
    ("system", "published"),
    [("rev-kaldi", 13.2), ("microsoft", 15.8), ("amazon", 17.0), ("google", 17.8)],
)
def test_verbatim_is_near_the_published_rate(data, system, published):
    rate = 100 * errors(data, system, "verbatim") / size(data, "verbatim")
    assert rate == pytest.approx(published, abs=2)


@pytest.mark.parametrize(
    ("system", "under_revision_2"),
    [
        ("deepgram-nova-3-medical", 7_346),
        ("openai-gpt-4o-transcribe", 12_767),
        ("openai-whisper-1", 10_063),
        ("parakeet-tdt-0.6b-v3", 7_591),
        ("qwen3-asr-1.7b", 7_443),
        ("soniox-stt-async-v4", 7_364),
    ],
)
def test_consultations_have_fewer_errors_than_before(data, system, under_revision_2):
    assert errors(data, system, "standard", "primock57") <= 0.985 * under_revision_2
