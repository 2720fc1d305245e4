"""Several references for one utterance, and entities with classes."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.transcripts.errors import HarnessError
from harness.transcripts.notation import any_of, parse

TEXT = st.lists(st.sampled_from([*"{}/()@\\ ", "a", "b "]), max_size=8).map("".join)


@given(st.lists(TEXT, min_size=1, max_size=3))
def test_any_text_survives_as_an_alternative(texts):
    items = parse(any_of(texts))
    branches = items[0] if items and isinstance(items[0], tuple) else [items]
    assert {tuple(words) for words in branches} == (
        {tuple(t.split()) for t in texts} - {()} or {()}
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,reference_1,reference_2\nu1,go on,go {a/b} (on)\nu2,stop,\n"),
        ("a.csv", "id,Reference,Ref 2\nu1,go {a/b} (on),go\nu2,,stop\n"),
        ("a.csv", 'id,references\nu1,"[""go"", ""go {a/b} (on)""]"\nu2,"[""stop""]"\n'),
        ("a.csv", "id,text,reference_25\nu1,go,go {a/b} (on)\nu2,stop,\n"),
        ("a.csv", "id,refs\nu1,\"['go', 'go {a/b} (on)']\"\nu2,['stop']\n"),
        ("a.jsonl", '{"id":"u1","text":["go","go {a/b} (on)"]}\n{"id":"u2","text":["stop"]}'),
        ("a.jsonl", '{"id":"u1","ref1":"go {a/b} (on)"}\n{"id":"u2","ref2":"stop"}'),
        (
            "a.jsonl",
            '{"id":"u1","reference":["go","go {a/b} (on)"]}\n{"id":"u2","reference":"stop"}',
        ),
    ],
)
def test_the_closest_reference_is_scored(write, counts, name, content):
    output = write("b.csv", "id,text\nu1,go {a/b} (on)\nu2,\n")
    assert counts(write(name, content), output) == (4, 0, 1, 0)


def test_a_list_of_words_is_not_several_references(read):
    with pytest.raises(HarnessError, match="may list the words of one reference"):
        read("a.jsonl", '{"id": 1, "ref": ["GO", "HOME"]}')
    assert read("a.jsonl", '{"id": 1, "ref": ["color", "colour"]}').alternatives


@pytest.mark.parametrize(
    "entities",
    [
        [{"text": "Ann", "type": "PERSON"}, {"text": "Acme", "label": "ORG"}],
        [["Ann", "PERSON"], ["Acme", "ORG"]],
        {"PERSON": ["Ann"], "ORG": ["Acme"]},
        {"Ann": "PERSON", "Acme": "ORG"},
        {"PERSON": "Ann", "ORG": "Acme"},
        [{"type": "PERSON", "filler": "Ann"}, {"type": "ORG", "filler": "Acme"}],
    ],
)
@pytest.mark.parametrize("as_cell", [lambda value: value, json.dumps, repr])
def test_entities_with_classes(read, entities, as_cell):
    row = {"id": 1, "text": "Ann of Acme", "entities": as_cell(entities)}
    assert read("a.jsonl", json.dumps(row)).fields == {
        "entities": [["Ann", "Acme"]],
        "entity_classes": [["PERSON", "ORG"]],
    }


@pytest.mark.parametrize(
    "entity",
    [
        [8, 11, "PER"],
        {"start": 8, "end": 11, "label": "PER"},
        {"word": "Ann", "entity_group": "PER", "start": 8, "end": 11},
    ],
)
def test_entities_by_their_place(read, entity):
    row = {"id": 1, "text": "Ann met Ann", "entities": [entity]}
    assert read("a.jsonl", json.dumps(row)).fields == {
        "entities": [["Ann"]],
        "entity_classes": [["PER"]],
        "entity_starts": [["8"]],
    }
