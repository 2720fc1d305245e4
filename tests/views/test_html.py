"""What a report holds and what it must not."""

import random
import re
import shlex
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness
from harness.views.html import columns, document
from tests.examples import WORDS, texts, write_jsonl


def read(name="report.html"):
    return Path(name).read_text("utf-8")


def test_its_command_gives_the_same_bytes(project, cli):
    cli("gate v2 --report gate.html --measure cer --unit utterance --utterances 5", code=1)
    command = shlex.split(unescape(re.search("<pre>(.*)</pre>", read("gate.html"))[1]))
    assert "holds transcript text (5 utterances" in cli("", *command[1:]).stderr
    assert read() == read("gate.html")
    assert "5 of 12 utterances shown, 7 left out" in read()


@pytest.mark.parametrize("subject", ["v2", "v1", ""])
def test_no_text_leaves_out_every_word(project, cli, subject):
    words = re.compile(rf"\b({'|'.join([*WORDS, 'quagga'])})\b")
    project.runs.add("v2", texts([0] * 12) | {"u1": "a quagga"}, "calls", replace=True)
    cli(f"report {subject} --measure all --out report.html")
    assert bool(words.search(read())) == bool(subject)
    assert "holds" not in cli(f"report {subject} --measure all --out report.html --no-text").stderr
    assert not words.search(read())


def test_no_absolute_path_or_password_appears(here, cli):
    ids = {f"/srv/secret/{key}.wav": text for key, text in texts([1] * 6).items()}
    ref, old, hyp = (here / write_jsonl(f"{name}.jsonl", ids) for name in ("ref", "old", "hyp"))
    (policy := here / "policy.toml").write_text(f"pinned = '{old}'")
    cli("report --out a.html", hyp, "--baseline", old, "--reference", ref, "--policy", policy)
    cli("testset add calls", ref)
    meta = r"--meta 'weights=C:\secret\best.pt' --meta db=postgresql://me:secret@db/asr"
    cli(f"run add v1 hyp.jsonl --testset calls {meta} --notes 'from /srv/secret/run.log'")
    cli("report v1 --out b.html --db", here / "asr-harness.db")
    pages = read("a.html") + read("b.html")
    assert "secret" not in pages and here.name not in pages
    assert all(name in pages for name in ("u3.wav", "best.pt", "hyp.jsonl", "policy.toml"))


@pytest.mark.parametrize(("utterances", "length"), [(400, 60), (1, 30_000)])
def test_the_size_is_bounded_and_the_totals_are_not(here, monkeypatch, utterances, length):
    monkeypatch.setattr(document, "MAX_BYTES", 200_000)
    rng = random.Random(0)
    sides = [[" ".join(rng.choices(WORDS, k=length)) for _ in range(utterances)] for _ in range(3)]
    harness.write_report(harness.compare(*sides), "report.html")
    assert 100_000 < Path("report.html").stat().st_size < 220_000
    assert f"N={utterances * length}" in read()
    assert ("left out" if utterances > 1 else "fit in this file") in read()


@pytest.mark.parametrize(
    "sides",
    [
        ([""] * 6, [""] * 6, ["thank you"] * 6),
        (["go"], ["go"], ["go"]),
        (["go", ""], ["", ""], ["", "no"]),
        (["ذهب الولد"], ["ذهب"], ["الولد ذهب"]),
    ],
)
def test_degenerate_comparisons_render(here, sides):
    decision = harness.compare(*sides, measures=["all"], sensitivity=True)
    harness.write_report(decision, "report.html")
    assert decision.headline in unescape(read())
    assert not re.search(r"\b(None|nan|inf|undefined)\b", read())


def test_every_long_recording_gets_its_worst_passage(here, monkeypatch):
    monkeypatch.setattr(document, "MAX_BYTES", 400_000)
    said = [f"w{n}" for n in range(2000)]
    heard = [*said[:1500], *["again"] * 3000, *said[1500:]]
    sides = ([" ".join(words)] * 44 for words in (said, said, heard))
    harness.write_report(harness.compare(*sides, normalizer="none"), "report.html")
    assert read().count("Words 1,441 to 1,560, its worst passage") == 44
    assert read().count("… 2,976 more") == 44


def test_a_search_can_find_any_word_of_calls_of_unequal_length(here, monkeypatch):
    monkeypatch.setattr(document, "MAX_BYTES", 500_000)
    said = [[f"w{call}x{n}" for n in range(size)] for call, size in enumerate([15_000, *[900] * 9])]
    heard = [["other" if n % 9 == 0 else word for n, word in enumerate(each)] for each in said]
    sides = (list(map(" ".join, calls)) for calls in (said, said, heard))
    harness.write_report(harness.compare(*sides, normalizer="none"), "report.html")
    assert set(re.findall(r"w\d+x\d+", read())) == {word for call in said for word in call}


def test_audio_is_refused_where_no_word_may_appear():
    with pytest.raises(harness.HarnessError, match="--no-text"):
        harness.Page(text=False, audio=True)


def test_an_overview_with_runs_that_are_not_comparable(project):
    project.testsets.update("calls", texts([0] * 13))
    project.report("report.html")
    assert "not comparable" in read()


words = st.lists(st.sampled_from(WORDS[:3]), max_size=8).map(" ".join)


@given(words, words, words, words)
def test_the_columns_show_both_alignments_exactly(first_path, second_path, baseline, candidate):
    for paths in ([first_path] * 2, [first_path, second_path]):
        aligned = list(harness.alignments(paths, [baseline, candidate]))
        stretches = [each for _, run in columns.AlignedText(aligned).runs(0) for each in run]
        for row, alignment in enumerate(aligned, 1):
            cells = [each.cells[0 if each.kind == "same" else row] for each in stretches]
            assert " ".join(text for text, _ in cells).split() == alignment.hypothesis
            assert sum(wrong for _, wrong in cells) == alignment.errors
