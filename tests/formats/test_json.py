import io
import json
import logging
import sys

import pytest

from harness.formats import Source
from harness.transcripts.errors import HarnessError


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 1, "text": "a\\u0000\u2028b"}\n\n  \n{"text": "None", "id": 2.0, "snr": NaN}',
        '[{"ID": 1, "Text": "a\\u0000\u2028b"},\n{"ID": 2, "Text": "None"}]',
        '{"data": [\n{"id": 1, "text": "a\\u0000\u2028b"},\n{"id": 2, "text": "None"}]}',
        '{"id": [1, 2], "text": ["a\\u0000\u2028b", "None"]}',
        '{"1": {"text": "a\\u0000\u2028b"},\n"2": {"text": "None"}}',
        '{\n"id": 1,\n"text": "a\\u0000\u2028b"\n}\n{\n"id": 2,\n"text": "None"\n}\n',
        '{"id": {"0": 1, "1": 2}, "text": {"0": "a\\u0000\u2028b", "1": "None"}}',
    ],
)
def test_layouts(read, content):
    table = read("a.json", content)
    assert (table.ids, table.texts, table.fields) == (["1", "2"], ["a\0\u2028b", "None"], {})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "u2", "text": null}', "'text' of 'u2' is null"),
        ('{"id": "u2", "text": NaN}', "'text' of 'u2' is null"),
        ('{"id": "u2"}', "'text' of 'u2' is null, missing"),
        ('{"id": "u2", "text": ["go"]}', "not text"),
        ('{"id": "u2", "text": true}', "not text"),
        ('{"text": "go"}', "no id"),
        ('{"id": "u2", "text": "go', "not valid JSON"),
        ('{"id": "u2", "text": "\\ud800"}', "lone surrogate"),
        ('{"id": "\\udc00", "text": ""}', "lone surrogate"),
        ("[1]", "Write an object"),
    ],
)
def test_a_bad_row_is_named(read, line, message):
    with pytest.raises(HarnessError, match=f"a.jsonl.* line 3.*{message}"):
        read("a.jsonl", f'{{"id": "u1", "text": "go"}}\n\n{line}\n')


def test_line_numbers_and_fields_across_blocks(read):
    rows = [{"id": n, "text": "go on " * 20} for n in range(6000)]
    table = read("a.jsonl", jsonl(*rows, {"id": "x", "text": "", "late": 1}))
    assert table.fields == {"late": [None] * 6000 + [1]}
    with pytest.raises(HarnessError, match="line 6001: not utf-8"):
        read("a.jsonl", jsonl(*rows).encode() + b"\xff")


NEMO = [
    {"audio_filepath": "/a/x.wav", "offset": 0, "text": "go on", "pred_text": "go in"},
    {"audio_filepath": "/a/x.wav", "offset": 3.0, "text": "stop", "pred_text": "stop"},
]


def test_nemo_holds_both_sides(write, both, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "harness")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(jsonl(*NEMO).encode())))
    references, outputs = both("-")
    assert references.ids == outputs.ids == ["/a/x.wav@0", "/a/x.wav@3"]
    assert (references.texts, outputs.texts) == (["go on", "stop"], ["go in", "stop"])
    assert "standard input: jsonl, 2 rows, hypothesis in 'pred_text'" in caplog.text
    path = write("a.json", jsonl(*NEMO))
    with pytest.raises(HarnessError, match="against itself"):
        both(path, Source(path.parent / "." / "a.json", text_field="TEXT"))


def test_nemo_from_another_machine(write, counts):
    moved = [row | {"audio_filepath": "D:\\b\\x.flac"} for row in reversed(NEMO)]
    assert counts(write("a.json", jsonl(*NEMO)), write("b.json", jsonl(*moved))) == (3, 1, 0, 0)


def test_a_missing_prediction_is_not_replaced_by_the_reference(write, counts):
    with pytest.raises(HarnessError, match="line 3: 'pred_text' is null"):
        counts(write("a.json", jsonl(*NEMO, {"audio_filepath": "y.wav", "text": "go"})))


def test_output_keyed_by_the_references_audio(write, counts):
    rows = [{"id": f"u{n}", "audio_filepath": f"/a/{n}.wav", "text": f"w{n}"} for n in (1, 2)]
    output = write("b.csv", "file,text\n2.wav,w2\n1.wav,w1\n")
    assert counts(write("a.jsonl", jsonl(*rows)), output) == (2, 0, 0, 0)


def test_leaderboard_chunks(write, both):
    chunk = {"parent_id": "p", "text": "a b c", "duration": 2, "time": 0.5}
    rows = [
        chunk | {"audio_filepath": f"sample_{n}", "chunk_index": index, "pred_text": word}
        for n, (index, word) in enumerate([(10, "c"), (0, "a"), (2, "x")])
    ]
    references, outputs = both(write("a.jsonl", jsonl(*rows)))
    assert (references.ids, references.texts, outputs.texts) == (["p"], ["a b c"], ["a x c"])
    assert (outputs.fields["duration"], outputs.fields["processing_time"]) == ([6], [1.5])
    with pytest.raises(HarnessError, match="its own 'chunk_index'"):
        both(write("a.jsonl", jsonl(*rows, rows[0])))


def test_numbered_samples_in_another_order_are_refused(write, counts):
    def results(name, texts):
        rows = ({"audio_filepath": f"sample_{n}", "text": t, "pred_text": t} for n, t in texts)
        return write(name, jsonl(*rows))

    texts = ["open the gate", "stop that now"]
    with pytest.raises(HarnessError, match="other utterances"):
        counts(results("a.jsonl", enumerate(texts)), results("b.jsonl", enumerate(texts[::-1])))


@pytest.mark.parametrize("output", ["c1 a b x\n", "s1 a b\ns2 x\n"])
def test_lhotse_cuts_pair_by_cut_or_by_supervision(write, counts, output):
    segments = [{"id": "s2", "start": 5, "text": "c"}, {"id": "s1", "start": 1, "text": "a b"}]
    cut = {"id": "c1", "start": 0, "supervisions": segments}
    mixed = {"id": "c1", "type": "MixedCut", "tracks": [{"cut": cut | {"id": "x"}, "offset": 1}]}
    for row in (cut, mixed):
        assert counts(write("cuts.jsonl", jsonl(row)), write("b.txt", output)) == (3, 1, 0, 0)


def test_metadata_has_canonical_names_and_no_named_transcripts_or_folders(read):
    row = {
        "id": "u1",
        "reference": "open the gate",
        "old model": "Open a gate.",
        "normalized_text": "x",
        "audio_filepath": "/home/ann/a.wav",
        "client_id": "s1",
        "recording_id": "r1",
        "duration": "2",
        "time": 1,
        "entities": ["gate"],
        "sampleRate": 16000.0,
        "noisy": "TRUE",
        "words": [{"word": "open"}],
    }
    assert read("a.jsonl", jsonl(row)).fields == {
        "audio": ["a.wav"],
        "old model": ["Open a gate."],
        "speaker": ["s1"],
        "recording": ["r1"],
        "duration": [2.0],
        "processing_time": [1.0],
        "entities": [["gate"]],
        "sampleRate": [16000],
        "noisy": [True],
    }


def test_metadata_file(read, write):
    reference = "u1 go\nu2 stop\nu3 on\n"
    extra = write("m.csv", "File;Accent;Duration;Text\nu2.wav;Irish;1,5;stop\nu1.wav;Welsh;;go\n")
    assert read("a.txt", reference, metadata=extra).fields == {
        "duration": [None, 1.5, None],
        "accent": ["Welsh", "Irish", None],
    }
    speakers = write("more/utt2spk", "u3 c\nu1 a\nu2 b\n")
    assert read("a.txt", reference, metadata=speakers).fields == {"speaker": ["a", "b", "c"]}
    with pytest.raises(HarnessError, match=r"m\.csv: no column holds the ids"):
        read("a.txt", reference, metadata=write("m.csv", "id,accent\nx1,Irish\n"))


def test_a_nested_output_beside_an_echoed_reference_is_not_overlooked(write, counts):
    reference = write("ref.jsonl", '{"id": "a", "text": "open the gate"}\n')
    row = '{"id": "a", "text": "open the gate", "asr1": {"text": "open a gate", "best": "open"}}\n'
    output = write("out.jsonl", row)
    with pytest.raises(HarnessError, match=r"'asr1\.text'"):
        counts(reference, output)
    assert counts(reference, Source(output, text_field="asr1.text")) == (3, 1, 0, 0)
    assert counts(reference, Source(output, text_field="asr1.best")) == (3, 0, 2, 0)


def test_a_whole_recording_is_not_its_first_segment(write, counts):
    row = '{{"audio_filepath": "x.wav", "offset": {}, "duration": 2, "text": "go"}}\n'
    reference = write("ref.jsonl", row.format(0) + row.format(2.5))
    with pytest.raises(HarnessError, match="extra id"):
        counts(reference, write("out.csv", "id,text\nx,go go\n"), missing="empty")
