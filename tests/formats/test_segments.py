"""Readers keep speakers, times, channels, the language and the audio's path."""

import pytest

from harness.pairing import pair, read_recording
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment, TimedWords

TURNS = [("go on", 0, 2, "1"), ("no", 2, 3, "2")]
WORDS = [("go", 0, 1, 1), ("on", 1, 2, 1), ("no", 2, 3, 2)]


FILES = {
    "a.vtt": "WEBVTT\n\n00:00.000 --> 00:02.000\n<v 1>go\non\n\n00:02.000 --> 00:03.000\n<v 2>no\n",
    "a.txt": "[00:00.0 --> 00:02.0] (speaker 1) go on\n[00:02.0 --> 00:03.0] (speaker 2) no",
    "a.nlp": "token|speaker|ts|endTs\n" + "".join(f"{w}|{s}|{a}|{b}\n" for w, a, b, s in WORDS),
    "a.ctm": "".join(f"a A {a} {b - a} {w} 0.9 lex {s}\n" for w, a, b, s in WORDS),
}


@pytest.mark.parametrize("name", FILES)
def test_speakers_and_times_are_kept(read, name):
    found = read(name, FILES[name])
    assert found.texts == ["go on no"]
    assert [segment[:4] for segment in found.segments[0]] == TURNS
    assert found.segments[0][0].words in (None, TimedWords(["go", "on"], [0, 1], [1, 2]))


def test_plain_text_has_no_segments(read):
    found = read("a.jsonl", '{"id": 1, "text": "go"}')
    assert (found.segments, found.audio_paths, found.audio_root) == (None, None, "")
    assert found.segments_of(0) == [Segment("go")]


def test_joined_rows_keep_their_segments(read):
    found = read("a.stm", "r A 2 2 3 no\nr A 1 0 2 go on\n", id_field="recording")
    assert found.segments == [[Segment(*turn, "A") for turn in TURNS]]


def test_words_keep_their_times_when_cut_and_paired(write, both):
    stm = write("a.stm", "a A s 2 3 no\na A s 0 2 go on\n")
    paired = pair(*both(stm, write("a.ctm", FILES["a.ctm"])))
    assert [row[0].words.starts for row in paired.outputs.segments] == [[2], [0, 1]]


def test_audio_and_language(read, tmp_path):
    found = read("m.csv", "audio_filepath,offset,lang,text\nclips/a.wav,1.5,de,geh\n")
    assert (found.audio_paths, found.audio_root) == (["clips/a.wav"], str(tmp_path))
    assert found.fields == {"offset": [1.5], "language": ["de"]}


@pytest.mark.parametrize("content", ["go on\nno\n", FILES["a.vtt"], '{"text": "go on no"}'])
def test_bytes_as_one_recording(content):
    assert read_recording(content.encode(), "the command's output").texts == ["go on no"]


def test_bytes_of_one_recording_may_be_empty_but_no_table():
    assert read_recording(b"", "out").texts == [""]
    assert read_recording(b"u1 go\nu2 on\n", "out").texts == ["u1 go u2 on"]
    with pytest.raises(HarnessError, match="holds 2 transcripts"):
        read_recording(b'{"id": 1, "text": "a"}\n{"id": 2, "text": "b"}\n', "out")
