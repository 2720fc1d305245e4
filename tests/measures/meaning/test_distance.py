"""meaning_distance as users meet it. Most tests need the extra, and download the model once."""

import json
import sys

import pytest

import harness
from benchmarks import agreement
from harness.measures.meaning import encoder, model_files

NAME = "meaning_distance"

needs_model = pytest.mark.usefixtures("model")


@pytest.fixture(scope="module")
def model():
    try:
        encoder.load_encoder(model_files.model_files().folder)
    except harness.HarnessError as error:
        if "cannot load" in str(error):
            raise
        pytest.skip(str(error))  # The extra is not installed, or the model cannot be downloaded.


def distance(references, outputs, language="en"):
    return harness.score(references, outputs, language, measures=[NAME]).measures[NAME]


@pytest.fixture
def files(here):
    said = [f"the patient in room {n} is not allergic and walks daily" for n in range(12)]
    sides = {"ref": said, "old": [text.replace("walks", "walked") for text in said]}
    sides["new"] = [text.replace("not ", "") for text in said]
    for name, texts in sides.items():
        rows = (json.dumps({"id": f"u{n}", "text": text}) for n, text in enumerate(texts))
        (here / f"{name}.jsonl").write_text("\n".join(rows))


@pytest.fixture
def unloaded(monkeypatch):
    """Look for the model anew, without costing the other tests theirs."""
    monkeypatch.setattr(model_files, "_find", model_files._find.__wrapped__)


def test_all_leaves_it_out(cli, files, monkeypatch):
    monkeypatch.delattr(model_files, "_find")
    assert NAME not in cli("score ref.jsonl new.jsonl --measure all --json").data["measures"]


@pytest.mark.parametrize("module", ["huggingface_hub", "torch", "transformers"])
def test_without_the_extra_one_message_names_it(cli, files, unloaded, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    message = cli(f"score ref.jsonl new.jsonl --measure {NAME}", code=2).stderr
    assert "asr-harness[meaning]" in message


@needs_model
def test_a_missing_or_damaged_model_is_refused(cli, files, here, unloaded, monkeypatch):
    monkeypatch.setenv(model_files.FOLDER_VARIABLE, str(here))
    assert "config.json" in cli(f"score ref.jsonl new.jsonl --measure {NAME}", code=2).stderr
    for name in model_files.FILES:
        (here / name).write_text("{}")
    message = cli(f"score ref.jsonl new.jsonl --measure {NAME}", code=2).stderr
    assert "cannot load its model" in message


@needs_model
def test_a_copy_of_the_model_has_the_same_signature(cli, files, here, monkeypatch):
    line = f"score ref.jsonl new.jsonl --measure {NAME} --json"
    signature = cli(line).data["signature"]
    assert "meaning:paraphrase-multilingual-MiniLM-L12-v2@" in signature
    monkeypatch.setenv(model_files.FOLDER_VARIABLE, str(model_files.model_files().folder))
    assert cli(line).data["signature"] == signature


@needs_model
def test_equal_normalized_texts_have_no_distance():
    assert distance(["It costs $5, OK?"], ["it costs five dollars okay"]) == 0
    assert distance(["good morning"], [""]) > 0


@needs_model
def test_facts_cost_more_than_any_inflection():
    said = "Yesterday Anna thought that the children did not take fifteen tablets"
    inflections = [("thought", "thinks"), ("children", "child"), ("tablets", "tablet")]
    facts = [("not ", ""), ("fifteen", "fifty"), ("fifteen", "sixteen"), ("Anna", "Anne")]
    cheap, dear = (
        [distance([said], [said.replace(*c)]) for c in cs] for cs in (inflections, facts)
    )
    assert 0 < min(cheap) <= max(cheap) < min(dear)


@needs_model
def test_it_pools_and_does_not_depend_on_the_batch(monkeypatch):
    said = ["we walk to the old town", "she sells sea shells", "the red cat sat down"]
    heard = ["we work to the gold town", "he sells see shells", "the bed cat sat"]
    together = distance(said, heard)
    monkeypatch.setattr(encoder, "_BATCH_PIECES", 12)
    parts = [harness.score([a], [b], measures=[NAME]) for a, b in zip(said, heard, strict=True)]
    assert (parts[0] + parts[1] + parts[2]).measures[NAME] == pytest.approx(together, abs=2e-5)


@needs_model
def test_the_gate_sees_a_lost_negation_where_wer_is_unchanged(cli, files, here):
    (here / "policy.toml").write_text(f"[measures]\n{NAME} = true\n")
    files = "new.jsonl --reference ref.jsonl --baseline old.jsonl"
    cli(f"gate {files}")
    cli(f"gate {files} --policy policy.toml", code=1)
    shown = cli(f"compare {files} --measure {NAME}").stdout
    new, fixed = shown.split("New errors that changed the meaning most")[1].split("Fixed errors")
    assert "negation" in new and "walked" in fixed and "negation" not in fixed
    for options, is_listed in ("", True), ("--no-text", False):
        cli(f"report {files} --measure {NAME} --out page.html {options}")
        assert ("is not allergic" in (here / "page.html").read_text("utf-8")) == is_listed


@needs_model
def test_a_stored_value_is_shown_without_weighing_again(cli, files, monkeypatch):
    value = cli(f"score ref.jsonl new.jsonl --measure {NAME} --json").data["measures"][NAME]
    cli(f"testset add ward ref.jsonl --measure {NAME}")
    cli("run add new new.jsonl --testset ward")
    monkeypatch.delattr(encoder.Encoder, "distances")
    assert f"{value:.2%}" in cli("history").stdout


@needs_model
def test_it_agrees_with_people_on_the_held_out_triples(data):
    triples = [each for each in agreement.read_triples(data / "hats.tsv") if each.is_held_out]
    sides = (agreement.losses(triples, side, "standard", [NAME])[NAME] for side in (0, 1))
    unanimous, _, everything = agreement.agreement(list(zip(triples, *sides, strict=True)))
    assert unanimous >= 0.85
    assert everything >= 0.72
