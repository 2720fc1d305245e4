"""Readers keep speakers, times, channels, the language and the audio's path."""

import json

import pytest

from harness.formats import Source, export_text
from harness.pairing import pair, read_outputs, read_recording, read_references
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment, TimedWords

TURNS = [("go on", 0, 2, "1"), ("no", 2, 3, "2")]
WORDS = [("go", 0, 1, 1), ("on", 1, 2, 1), ("no", 2, 3, 2)]


def listed(rows, *keys, time=lambda seconds: seconds):
    return [dict(zip(keys, (w, time(a), time(b), s), strict=True)) for w, a, b, s in rows]


def alternative(words):
    return {"alternatives": [{"transcript": "go on no", "words": words}]}


DOCUMENTS = {
    "whisperx": {"segments": listed(TURNS, "text", "start", "end", "speaker")},
    "aws": {
        "results": {
            "transcripts": [{"transcript": "go on no"}],
            "items": [
                item | {"alternatives": [{"content": item["w"]}]}
                for item in listed(WORDS, "w", "start_time", "end_time", "speaker_label", time=str)
            ],
        }
    },
    "deepgram": {
        "results": {"channels": [alternative(listed(WORDS, "word", "start", "end", "speaker"))]}
    },
    "google": {
        "results": [
            alternative(
                listed(WORDS, "word", "startTime", "endTime", "speakerTag", time="{}s".format)
            )
        ]
    },
    "assemblyai": {
        "status": "completed",
        "text": "go on no",
        "words": listed(WORDS, "text", "start", "end", "speaker", time=lambda s: 1000 * s),
    },
    "azure": {
        "combinedPhrases": [{"text": "go on no"}],
        "phrases": [
            {
                "text": t,
                "offsetMilliseconds": 1000 * a,
                "durationMilliseconds": 1000 * (b - a),
                "speaker": s,
            }
            for t, a, b, s in TURNS
        ],
    },
}
FILES = {
    **{f"{name}.json": json.dumps(document) for name, document in DOCUMENTS.items()},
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


def test_a_long_pause_ends_a_turn(read):
    found = read("a.ctm", "a A 0 1 go\na A 1.5 1 on\na A 30 1 no\n")
    assert [x[:3] for x in found.segments[0]] == [("go on", 0, 2.5), ("no", 30, 31)]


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


@pytest.mark.parametrize(
    "content",
    ["go on\nno\n", "start,end,text\n0,900,go on no\n", FILES["a.vtt"], FILES["aws.json"]],
)
def test_bytes_as_one_recording(content):
    assert read_recording(content.encode(), "the command's output").texts == ["go on no"]


@pytest.mark.parametrize(
    "text",
    [
        *["Yes.", "42", "true", "null", "[Music]", "text", "id,text"],
        *(
            "[laughs] well",
            "{noise} hi",
            '"Hello," he said.',
            "<unk> a",
            "a\tb",
            "u1 go",
            "go (a1)",
        ),
        *("B12, then", "name, date and speaker", "text, id", "10:30", "1 2 3 4 5"),
    ],
)
def test_what_a_model_prints_is_speech(text, caplog):
    caplog.set_level("INFO")
    assert read_recording(f"{text}\n".encode(), "out").texts == [text]
    assert not caplog.text


def test_text_in_a_printed_manifest_is_the_output(read):
    row = b'{"audio_filepath": "a.wav", "text": "go"}'
    assert read_outputs(Source("out"), read("a.jsonl", row), row).texts == ["go"]


def test_bytes_of_one_recording_may_be_empty_but_no_table():
    assert read_recording(b"", "out").texts == [""]
    assert read_recording(b"u1 go\nu2 on\n", "out").texts == ["u1 go u2 on"]
    with pytest.raises(HarnessError, match="holds 2 transcripts"):
        read_recording(b'{"id": 1, "text": "a"}\n{"id": 2, "text": "b"}\n', "out")


def test_audio_that_lies_beside_the_transcripts(write, read):
    write("k/wav.scp", "r1 /data/r1.wav\nr2 sox r2.sph -t wav - |\n")
    write("k/segments", "u1 r1 0 1\nu2 r2 0 1\n")
    assert read("k/text", "u1 go\nu2 on\n").audio_paths == ["/data/r1.wav", None]
    recording = {"sources": [{"type": "file", "source": "r.flac"}]}
    cut = {
        "id": "c",
        "start": 5,
        "recording": recording,
        "supervisions": [{"id": "u", "text": "a"}],
    }
    assert read("cuts.jsonl", json.dumps(cut)).audio_paths == ["r.flac"]
    assert read("cv.tsv", "client_id\tpath\tsentence\nc\ta.mp3\tgo\n").audio_paths == [
        "clips/a.mp3"
    ]
    write("f/s/a.wav", b"")
    write("f/b.txt", "on")
    assert read_references(Source(write("f/s/a.txt", "go").parents[1])).audio_paths == [
        None,
        "s/a.wav",
    ]


def test_a_kaldi_folder_as_recipes_write_it(write, read, tmp_path):
    write("wav/r.flac", b"")
    write("data/test/wav.scp", "r flac -c -d -s wav/r.flac |\n")
    write("data/test/segments", "u1 r 0 3 1\nu2 r 4 -1 0\n")
    found = read("data/test/text", "u1 go\nu2 on\n")
    assert (found.audio_paths, found.audio_root) == (["wav/r.flac"] * 2, str(tmp_path))
    assert (found.fields["end"], found.fields["channel"]) == ([3, None], ["1", "0"])


def test_lhotses_recordings_beside_its_supervisions(write, read):
    sources = [{"type": "file", "channels": [n], "source": f"{n}.wav"} for n in (0, 1)]
    write("x_recordings_dev.jsonl", json.dumps({"id": "r", "sources": sources}))
    row = {"id": "u", "recording_id": "r", "channel": 1, "text": "go"}
    assert read("x_supervisions_dev.jsonl", json.dumps(row)).audio_paths == ["1.wav"]


def test_audio_from_the_metadata(write, read, tmp_path):
    listed = write("more/wav.scp", "u2 b.wav\n")
    found = read("a.csv", "id,text\nu1,go\nu2,on\n", metadata=listed)
    assert (found.audio_paths, found.audio_root) == ([None, "b.wav"], str(tmp_path / "more"))


@pytest.mark.parametrize(
    ("content", "offsets"),
    [
        ("path,offset,text\na.wav,,go\na.wav,2,on\nb.wav,,no\n", [0, 2, None]),
        ("path,meeting_id,begin_time,text\na.wav,m,70,go\nb.wav,m,90,on\n", [0, 0]),
        ("path,meeting_id,begin_time,text\na.wav,m,70,go\na.wav,m,90,on\n", None),
    ],
)
def test_offsets_that_a_table_leaves_unsaid(read, content, offsets):
    assert read("a.csv", content).fields.get("offset") == offsets


@pytest.mark.parametrize("format", ["jsonl", "csv"])
@pytest.mark.parametrize("name", FILES)
def test_segments_survive_an_export(read, write, both, name, format):
    found = read(name, FILES[name])
    content = export_text(found, format)
    assert read(f"back.{format}", content).segments == found.segments
    assert both(write("said.txt", "go on no\n"), write(f"out.{format}", content))[1].segments
    assert read(f"edited.{format}", content.replace("go on no", "stop")).segments is None
