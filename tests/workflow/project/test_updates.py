"""Patching, restoring and round trips of a test set."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import harness
from harness import HarnessError
from harness.store.database import Database
from harness.store.reader import reading
from harness.transcripts.model import Segment, TimedWords, Transcripts
from harness.workflow.project.carry import with_segments
from tests.examples import add_set, sentence, texts, write_jsonl


@pytest.fixture
def project(here):
    return add_set(harness.Project(), v1=2)


def write_rows(name, *rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return name


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "json"])
def test_an_export_given_back_changes_nothing(here, cli, suffix):
    said = {"007": 'say "yes",\r\nthen go ', "b": "=1+1", "c": "", "d": "12"}
    columns = {
        "speaker": [1, 2, "007", None],
        "snr": [1.5, -2.0, 1e-7, 10**20 + 0.5],
        "Is Loud": [True, False, None, True],
        "duration": [2, 2.5, 0.1, 3],
        "entities": [["a, b"], [], None, ["x"]],
        "note": [" padded ", "", "1.0", "-"],
        "audio_filepath": [f"clips/{n}.wav" for n in range(4)],
    }
    Path("clips").mkdir()
    Path("out").mkdir()
    cli("testset add set", write_jsonl("ref.jsonl", said, **columns))
    project = harness.Project()
    project.testsets.update("set", metadata={"tags": [["a"], [], None, ["b"]], "n": [1.0] * 4})
    cli("export testset set --out", f"out/back.{suffix}")
    data = cli("testset update set --json", f"out/back.{suffix}").data
    assert (data["changes"], data["version"], data["audio_root"]) == ([], 2, str(here))


def test_one_edited_cell_of_an_export_changes_one_row(project, cli):
    project.testsets.update("calls", metadata={"snr": list(range(20))})
    cli("export testset calls --out back.csv")
    Path("back.csv").write_text(Path("back.csv").read_text().replace(",17", ",71"))
    data = cli("testset update calls back.csv --json").data
    assert (data["changes"], data["changed_rows"]) == (["field snr changed"], 1)


def test_a_field_can_be_removed(project, cli):
    assert (
        "Did you mean 'speaker'" in cli("testset update calls --remove-field speker", code=2).stderr
    )
    data = cli("testset update calls --remove-field speaker --json").data
    assert (data["fields"], data["changes"]) == ([], ["field speaker removed"])


@pytest.mark.parametrize(
    ("more", "extra"), [(["u20"], 1), (["u20", "stray"], 1), (["u20", "x"], 2)]
)
def test_appending_counts_only_what_is_still_extra(project, more, extra):
    outputs = texts([1] * 21) | {"stray": ""}
    assert project.runs.add("v2", outputs, "calls", extra="ignore").score.extra == 2
    project.testsets.update("calls", texts([0] * 21))
    more = dict.fromkeys(more, sentence())
    assert project.runs.add("v2", more, "calls", append=True, extra="ignore").score.extra == extra


def test_a_patch_changes_only_what_it_names(project, cli):
    rows = {"id": "u3", "text": sentence(2)}, {"id": "u4", "speaker": "ann", "room": "hall"}
    data = cli("testset update calls --json --patch", write_rows("fix.jsonl", *rows)).data
    assert (data["version"], data["utterances"], data["changed_rows"]) == (2, 20, 2)
    assert [data["rescored"][0][when]["errors"] for when in ("before", "after")] == [40, 38]
    now = project.testsets.references("calls")
    assert now.texts == [sentence(2 * (n == 3)) for n in range(20)]
    assert now.fields["speaker"][3:6] == ["s3", "ann", "s5"]
    assert now.fields["room"] == ["hall" if n == 4 else None for n in range(20)]
    assert "rows changed" in cli("testset show calls").stdout


@pytest.mark.parametrize(
    "content", ["id,text\nu1,go on\n", "\ufeffID;Reference\r\nu1;go on\r\n", "u1 go on\n"]
)
def test_a_patch_may_be_any_table(project, content):
    Path("fix.txt" if content[0] == "u" else "fix.csv").write_text(content, "utf-8")
    project.testsets.update("calls", patch=next(Path().glob("fix.*")))
    assert project.testsets.references("calls").texts[:3] == [sentence(), "go on", sentence()]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ({"id": "u99", "text": "go"}, "line 2.*lacks 1 id"),
        ({"id": "u0", "text": "go"}, "Keep one correction"),
        ({"id": "u1", "text": "go", "testset_version": 1}, "'u1' has changed since"),
        ({"id": "u2", "text": "go", "testset_version": 1}, "'u2' has changed since"),
        ({"id": "u1", "text": "go", "previous_text": sentence()}, "'u1' has changed since"),
        ({"id": "u5", "text": "go", "testset_version": 3}, "made for test set 'calls', version 3"),
        ({"id": "u5", "text": "go", "testset": "phone"}, "made for test set 'phone'"),
        ({"id": "u5", "text": ["go"]}, "not text"),
        ({"id": "u5", "text": "", "speaker": "ann"}, "silence or no change"),
    ],
)
def test_a_patch_with_one_bad_row_is_refused_whole(project, row, problem):
    earlier = {"id": "u1", "text": "stop"}, {"id": "u2", "speaker": "ann"}
    project.testsets.update("calls", patch=write_rows("earlier.jsonl", *earlier))
    good = {"id": "u0", "text": "go", "testset": "calls", "testset_version": 1}
    before = project.path.read_bytes()
    with pytest.raises(HarnessError, match=problem):
        project.testsets.update("calls", patch=write_rows("fix.jsonl", good, row))
    assert project.path.read_bytes() == before
    update = project.testsets.update("calls", patch=write_rows("fix.jsonl", good))
    assert update.testset.fields == ["speaker"]


def test_lines_without_ids_are_patched_by_number(here):
    project = harness.Project()
    project.testsets.add("lines", ["open it", "shut it"])
    project.testsets.update("lines", patch={2: "lock it"})
    now = project.testsets.references("lines")
    assert (now.ids, now.texts) == (None, ["open it", "lock it"])


def test_restoring_brings_back_text_fields_and_settings(project, cli):
    first = project.testsets.references("calls")
    project.testsets.update("calls", texts([1] * 25), remove_fields="speaker", normalizer="none")
    data = cli("testset restore calls 1 --json").data
    assert (data["version"], data["normalizer"]) == (3, "standard")
    assert data["rescored"][0]["after"]["wer"] == 0.2
    now = project.testsets.references("calls")
    assert (now.ids, now.texts, now.fields) == (first.ids, first.texts, first.fields)
    assert project.testsets.restore("calls", 1).changes == []
    assert "1 to 3" in cli("testset restore calls 4", code=2).stderr


def test_audio_is_kept_and_its_root_moves_without_a_new_version(here, cli):
    write_jsonl("ref.jsonl", texts([0, 0]), audio_filepath=["a/0.wav", "a/1.wav"])
    for folder in ("first", "second"):
        Path(folder).mkdir()
    cli("testset add set ref.jsonl --audio-root nowhere", code=2)
    cli("testset add set ref.jsonl --audio-root first")
    project = harness.Project()
    project.testsets.update("set", {"u1": "go", "u0": "stop"})
    now = project.testsets.references("set")
    assert (now.audio_paths, now.audio_root) == (["a/1.wav", "a/0.wav"], str(here / "first"))
    data = cli("testset update set --audio-root second --json").data
    assert (data["version"], data["audio_root"]) == (2, str(here / "second"))


def reworded(segments, text):
    old = Transcripts("", [" ".join(each.text for each in segments)], ["r"], segments=[segments])
    return with_segments(Transcripts("", [text], ["r"]), old).segments[0]


def test_corrected_words_go_to_their_speaker():
    words = TimedWords(["good", "mourning"], [0, 1], [1, 2])
    turns = [Segment("good mourning", 0, 2, "ann", None, words), Segment("hello", 2, 3, "bob")]
    first, second = reworded(turns, "good morning hello there")
    assert first == Segment(
        "good morning", 0, 2, "ann", None, words._replace(texts=["good", "morning"])
    )
    assert second == Segment("hello there", 2, 3, "bob")


WORDS = st.lists(st.sampled_from("abcd"), max_size=6).map(" ".join)


@settings(max_examples=200)
@given(st.lists(WORDS, min_size=1, max_size=4), WORDS)
def test_segments_always_hold_the_corrected_text(turns, text):
    segments = [Segment(each, n, n + 1, f"s{n}") for n, each in enumerate(turns)]
    result = reworded(segments, text)
    assert " ".join(each.text for each in result).split() == text.split()
    assert [each[1:] for each in result] == [each[1:] for each in segments]


def test_events_say_what_changed_and_who(project, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ci")
    project.baselines.set("v1", reason="released")
    project.testsets.update("calls", patch={"u0": "go"})
    project.runs.add(
        "v1", write_jsonl("new.jsonl", texts([1] * 20)), "calls", replace=True, yes=True
    )
    with reading(Database()) as store:
        assert [(each.kind, each.text) for each in store.events("calls")] == [
            ("baseline", "baseline v1 (released), by ci"),
            ("version", "version 2: 1 utterance with new text, by ci"),
            ("replaced", "run of v1 replaced (hypotheses by new.jsonl), by ci"),
            ("baseline", "baseline v1 (output replaced by new.jsonl), by ci"),
        ]


def test_adding_a_set_again_finds_audio_that_has_moved(here, cli):
    Path("old").mkdir()
    Path("old/a.wav").touch()
    write_jsonl("old/ref.jsonl", {"a": "go"}, audio_filepath=["a.wav"])
    cli("testset add set old/ref.jsonl")
    Path("old").rename("new")
    data = cli("testset add set new/ref.jsonl --json").data
    assert (data["version"], data["audio_root"]) == (1, str(here / "new"))


def test_corrections_saved_by_a_spreadsheet_still_know_their_version(project):
    Path("fix.csv").write_text("ID,Text,Testset Version\nu0,red,1.0\n")
    assert project.testsets.update("calls", patch="fix.csv").changes == [
        "1 utterance with new text"
    ]
    with pytest.raises(HarnessError, match="has changed since"):
        project.testsets.update("calls", patch="fix.csv")
