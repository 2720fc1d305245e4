"""A file that holds no output is never scored as one."""

import json

import pytest

from harness.formats import Source
from harness.transcripts.errors import HarnessError
from tests.formats.corpus import parquet

SAID = ["Open the gate.", "Shut it, please.", "Go on.", "Pay 20 now."]


def jsonl(row, texts=SAID):
    return "".join(json.dumps(row(f"u{n}", text)) + "\n" for n, text in enumerate(texts))


def nemo(key, text):
    return {"audio_filepath": f"/data/{key}.wav", "duration": 2, "text": text}


@pytest.fixture
def reference(write):
    return write("ref.jsonl", jsonl(lambda key, text: {"id": key, "text": text}))


@pytest.mark.parametrize(
    "row",
    [
        lambda key, text: {"id": key, "reference": text},
        lambda key, text: {"id": key, "Ground Truth": text, "whisper": ""},
        lambda key, text: {"id": key, "ref": text, "v2": text.split()},
        lambda key, text: {"id": key, "text": text, "whisper": None},
        lambda key, text: {"id": key, "text": text, "asr_words": text.split()},
        nemo,
        lambda key, text: nemo(key, text.upper().replace(".", "").replace("20", "TWENTY")),
    ],
)
def test_the_reference_is_no_output(write, counts, reference, row):
    with pytest.raises(HarnessError, match="--hyp-text-field"):
        counts(reference, write("out.jsonl", jsonl(row)))


def test_an_output_column_of_lists_does_not_give_way_to_the_reference(write, counts, reference):
    columns = {"id": ["u0", "u1", "u2", "u3"], "text": SAID, "output": [["go"]] * 4}
    with pytest.raises(HarnessError, match="not text"):
        counts(reference, write("out.parquet", parquet(columns)))


def test_real_outputs_under_the_name_text_are_scored(write, counts, reference):
    heard = write("out.jsonl", jsonl(nemo, ["Open a gate.", *SAID[1:]]))
    assert counts(reference, heard) == (11, 1, 0, 0)
    perfect = Source(write("out.jsonl", jsonl(nemo)), text_field="text")
    assert counts(reference, perfect) == (11, 0, 0, 0)
