"""What recognizers return for one recording."""

import json

import pytest

from harness.formats import Source
from harness.pairing import read_recording, read_references
from harness.transcripts.errors import HarnessError


def said(text, **more):
    return {"alternatives": [{"transcript": text, **more}]}


def word(text, start, **more):
    return {"word": text, "start": start, "end": start + 1, **more}


def tagged(*words):
    return [
        {"word": text, "startTime": f"{n}s", "endTime": f"{n + 1}s", "speakerTag": tag}
        for n, (text, tag) in enumerate(words)
    ]


def matics(kind, content, start, **more):
    return {"type": kind, "start_time": start, "alternatives": [{"content": content}], **more}


def phrase(text, channel, seconds):
    best = [{"display": text}]
    return {"channel": channel, "offsetInTicks": seconds * 1e7, "nBest": best}


READ = {
    "google, silence": ({}, ""),
    "google, billed silence": ({"totalBilledTime": "1s", "requestId": "7"}, ""),
    "google, no alternatives": ({"results": [{"languageCode": "en"}]}, ""),
    "google, n-best": ({"results": [{"alternatives": [{"transcript": w} for w in "ab"]}]}, "a"),
    "google, interim": (
        {"results": [said("a") | {"isFinal": False}, said("a b") | {"isFinal": True}]},
        "a b",
    ),
    "google, stream": (
        [
            {"results": [said("a") | {"stability": 0.1}]},
            {"results": [said("a b") | {"is_final": True}]},
        ],
        "a b",
    ),
    "google, diarized": (
        {"results": [said("a"), said("b"), said("a b", words=tagged(("a", 1), ("b", 2)))]},
        "a b",
    ),
    "google, said twice": ({"results": [said("no"), said("no")]}, "no no"),
    "google, v2 batch": ({"results": {"gs://b/a": {"transcript": {"results": [said("a")]}}}}, "a"),
    "google, v2 inline": (
        {
            "response": {
                "results": {"gs://b/a": {"inlineResult": {"transcript": {"results": [said("a")]}}}}
            }
        },
        "a",
    ),
    "google, channels": (
        {
            "results": [
                said(text) | {"channelTag": tag, "resultEndTime": end}
                for text, tag, end in [("a", 1, "1s"), ("c", 1, "3s"), ("b", 2, "2s")]
            ]
        },
        "a b c",
    ),
    "deepgram, channels": (
        {
            "results": {
                "channels": [
                    said("a c", words=[word("a", 0, punctuated_word="A,"), word("c", 4)]),
                    said("b", words=[word("b", 2)]),
                ]
            }
        },
        "A, b c",
    ),
    "deepgram, a silent channel": ({"results": {"channels": [said("a"), said("")]}}, "a"),
    "azure, channels": (
        {
            "combinedRecognizedPhrases": [{"display": "a c"}, {"display": "b"}],
            "recognizedPhrases": [phrase("a", 0, 0), phrase("c", 0, 4), phrase("b", 1, 2)],
        },
        "a b c",
    ),
    "azure, batch silence": ({"combinedRecognizedPhrases": []}, ""),
    "azure, fast": ({"combinedPhrases": [{"text": "a"}]}, "a"),
    "azure, no match": ({"RecognitionStatus": "NoMatch", "Offset": 0, "Duration": 9}, ""),
    "azure, timeout": ({"RecognitionStatus": "InitialSilenceTimeout"}, ""),
    "azure, n-best": ({"RecognitionStatus": "Success", "NBest": [{"Display": "Go."}]}, "Go."),
    "azure, continuous": (
        [{"RecognitionStatus": "Success", "DisplayText": w} for w in "ab"],
        "a b",
    ),
    "speechmatics": (
        {
            "format": "2.9",
            "results": [
                matics("word", "go", 0),
                matics("punctuation", ".", 1, attaches_to="previous"),
                {"type": "speaker_change"},
                matics("entity", "$5", 2),
            ],
        },
        "go. $5",
    ),
    "speechmatics, silence": ({"format": "2.9", "job": {}, "results": []}, ""),
    "rev ai": (
        {
            "monologues": [
                {
                    "speaker": 0,
                    "elements": [
                        {"type": kind, "value": value}
                        for kind, value in [
                            ("text", "go"),
                            ("punct", " "),
                            ("text", "on"),
                            ("punct", "."),
                        ]
                    ],
                }
            ]
        },
        "go on.",
    ),
    "openai, diarized": (
        {"text": "A: go", "segments": [{"id": "seg_0", "speaker": "A", "start": 0, "text": "go"}]},
        "go",
    ),
    "whisperx": ({"segments": [{"id": 0, "text": " a"}, {"id": 1, "text": " b"}]}, "a b"),
    "whisper.cpp": ({"transcription": [{"text": " a"}]}, "a"),
    "segments": ([{"start": 2, "end": 3, "text": "b"}, {"start": 0, "end": 1, "text": "a"}], "a b"),
    "numbered segments": ([{"id": n, "start": n, "end": 3, "text": "a"} for n in (0, 1)], "a a"),
    "captions": ([{"start": n, "duration": 1, "text": t} for n, t in enumerate("ab")], "a b"),
    "chunks": ([{"timestamp": [0, 1], "text": "a"}, {"timestamp": [1, None], "text": "b"}], "a b"),
    "segments with notes": (
        [{"start": n, "end": 2, "text": "a", "note": "x"} for n in (0, 1)],
        "a a",
    ),
    "words": ([word("a", 0), word("b", 1)], "a b"),
    "vosk": ({"result": [word("a", 0)], "text": "a"}, "a"),
    "vosk, several": ([{"result": [word("a", 0)], "text": "a"}, {"text": ""}], "a"),
    "azure's sdk": ({"Id": "f0", "RecognitionStatus": 0, "DisplayText": "a"}, "a"),
    "ibm": ({"results": [said("x") | {"final": False}, said("a") | {"final": True}]}, "a"),
    "speechmatics, marks on either side": (
        {
            "results": [
                matics("punctuation", "¿", 0, attaches_to="next"),
                matics("word", "a", 0),
                matics("punctuation", "-", 1, attaches_to="both"),
                matics("word", "b", 1),
                matics("word", "c", 2),
            ]
        },
        "¿a-b c",
    ),
    "speechmatics, no spaces": (
        {
            "metadata": {"language_pack_info": {"word_delimiter": ""}},
            "results": [matics("word", "你好", 0), matics("word", "世界", 1)],
        },
        "你好世界",
    ),
    "no segments": ([], ""),
    "a request's id": ({"id": "5551722-f677", "text": "a"}, "a"),
    "a known key": ({"transcript": "a", "model": "v1"}, "a"),
}


@pytest.mark.parametrize("name", READ)
def test_read(write, tmp_path, name):
    document, text = READ[name]
    write("a.json", json.dumps(document))
    table = read_references(Source(tmp_path))
    assert (table.ids, table.texts) == (["a"], [text])


@pytest.mark.parametrize(
    "document",
    [
        {"error": {"code": 429}},
        {"status": "processing", "audio_url": "a", "text": ""},
        {"text": None, "segments": []},
        {"results": {"transcripts": [{}]}},
        {"learning_rate": 3},
        {"said": "go"},
        {"request_id": "a-1"},
        {"metadata": {"sha256": "f00d"}},
        {"metadata": {"request_id": "a-1"}},
        {"type": "Metadata"},
        {"message": "Unauthorized"},
        {"name": "77", "done": False},
        {"RecognitionStatus": "Error"},
        {"results": [{"alternatives": [{"words_said": "go"}]}]},
        {"results": [said("go") | {"isFinal": False}]},
        {"results": {"gs://b/a": {"error": {"code": 3}, "transcript": {}}}},
        {"results": {"gs://b/a": {"cloudStorageResult": {"uri": "gs://b/out"}}}},
        {"results": {"channels": [said("a"), said("b")]}},
        {"combinedRecognizedPhrases": [{"display": "a"}, {"display": "b"}]},
    ],
)
def test_a_failed_or_unknown_result_is_never_scored(write, counts, tmp_path, document):
    reference, output = (
        write("a.srt", "1\n00:00:01,000 --> 00:00:02,000\ngo\n"),
        json.dumps(document),
    )
    for path in (write("out/a.json", output).parent, tmp_path / "out" / "a.json"):
        for said_file in (reference, write("line.txt", "go\n")):
            with pytest.raises(HarnessError, match=r"a\.json"):
                counts(said_file, path)
    with pytest.raises(HarnessError):
        read_recording(output.encode(), "out")


@pytest.mark.parametrize(
    "content",
    [
        'start,end,text\n0,1500," say \\"go\\","\n1500,3000," now"\n',
        'start,end,speaker,text\n0,1500,0," say ""go"","\n1500,3000,1," now"\n',
        'start;end;text\r\n0;1500;"say ""go"","\r\n1500;3000;now\r\n',
    ],
)
def test_whisper_cpp_csv(read, content):
    found = read("a.wav.csv", content)
    assert (found.ids, found.texts, found.segments[0][1].start) == (["a"], ['say "go", now'], 1.5)


def test_empty_braces_are_silence_only_among_googles_results(write, tmp_path):
    write("a.json", "{}")
    write("b.json", json.dumps({"results": [said("go")]}))
    assert read_references(Source(tmp_path)).texts == ["", "go"]
    write("b.json", json.dumps({"text": "go", "segments": []}))
    with pytest.raises(HarnessError, match=r"a\.json: holds only \{\}"):
        read_references(Source(tmp_path))


def test_numbered_rows_are_segments_only_against_one_recording(write, counts):
    rows = write(
        "a.json", json.dumps([{"id": n, "start": n, "end": 2, "text": "go"} for n in (0, 1)])
    )
    assert counts(write("one.txt", "go on\n"), rows) == (2, 1, 0, 0)
    assert counts(write("two.csv", "id,text\n1,go on\n0,go\n"), rows) == (3, 0, 1, 0)


def test_a_leaderboards_null_is_an_empty_output(write, counts):
    row = {"audio_filepath": "sample_0", "time": 0.1, "text": "go on", "pred_text": None}
    assert counts(write("a.jsonl", json.dumps(row))) == (2, 0, 2, 0)


def test_revs_entity_classes(data):
    found = read_references(Source(data / "formats" / "nlp-entities"))
    [texts], [classes], [starts] = (
        found.fields[x] for x in ("entities", "entity_classes", "entity_starts")
    )
    assert ("Collin Jones", "PERSON") in zip(texts, classes, strict=True)
    for text, start in zip(texts, starts, strict=True):
        assert found.texts[0].startswith(text, int(start))
