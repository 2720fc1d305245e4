"""The speaker measures as users meet them: on files, in test sets, at the gate and on the page."""

import csv
import random
import re
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import pytest

import harness
from harness.formats.recording import words_of
from harness.scoring.speakers import mapping
from harness.transcripts.model import Segment
from tests.measures.speakers.meetings import conversation, meeting, write

NAMES = "cpwer", "tcpwer", "tcorcwer", "wder", "der"
EVERY = " ".join(f"--measure {name}" for name in NAMES)
WORDS = "alpha", "bravo", "cedar", "delta", "ember", "fjord", "grove", "heron", "island"


def calls(count=8):
    """Return recordings in which two people take turns."""
    rng = random.Random(0)
    return {
        f"call{n}": [
            Segment(" ".join(rng.choices(WORDS, k=6)), 3 * turn, 3 * turn + 2, "AB"[turn % 2])
            for turn in range(8)
        ]
        for n in range(count)
    }


def renamed(recordings, names):
    """Return the recordings with these speakers for their turns."""
    return {
        key: [turn._replace(speaker=name) for turn, name in zip(turns, names, strict=True)]
        for key, turns in recordings.items()
    }


@pytest.fixture
def scrambled(here):
    for suffix in ".json", ".rttm":
        write(f"ref{suffix}", calls())
        write(f"old{suffix}", renamed(calls(), "xyxyxyxy"))
        write(f"new{suffix}", renamed(calls(), "xxyyxxyy"))


def test_the_counts_of_real_sets_are_the_peers(data):
    lines = (data / "speakers" / "expected.tsv").read_text().splitlines()
    for name, (*rows,) in groupby(csv.DictReader(lines, delimiter="\t"), itemgetter("set")):
        heard, said = sorted((data / "speakers").glob(f"{name}.*"))
        score = harness.score(said, heard, "en", "none", measures=[row["measure"] for row in rows])
        for row in rows:
            scale = 10**6 if row["measure"] == "der" else 1
            *errors, total = score.pooled[row["measure"]].sums
            expected = float(row["errors"]), float(row["total"])
            assert (sum(errors) / scale, total / scale) == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize("seed", range(4))
def test_an_stm_with_overlap_and_a_perfect_ctm_score_0(cli, seed):
    said, rng = meeting(seed, "ABC", 12, 6, WORDS), random.Random(seed)
    # Each speaker finishes one turn before the next.
    said = [s._replace(speaker=f"{s.speaker}{n}") for n, s in enumerate(said)]
    said += [Segment("alpha bravo", 0, 30, "host"), Segment("cedar", 1, 2, "guest")]
    Path("ref.stm").write_text(
        "".join(f"r A {s.speaker} {s.start} {s.end} {s.text}\n" for s in said)
    )
    timed = [
        word
        for s in said
        for word in zip(
            sorted(rng.uniform(s.start, s.end) for _ in s.text.split()), s.text.split(), strict=True
        )
    ]
    Path("out.ctm").write_text("".join(f"r A {at} 0.001 {word}\n" for at, word in sorted(timed)))
    score = cli("score ref.stm out.ctm --json").data
    assert (score["wer"], score["rate"]) == (0, "overlap_wer")
    assert "rate:overlap_wer" in score["signature"]
    cli("testset add meetings ref.stm")
    assert re.search(
        r"Overlap-aware WER +0\.00%", cli("run add m out.ctm --testset meetings").stdout
    )


@pytest.mark.parametrize("normalizer", ["none", "standard"])
def test_a_perfect_output_has_no_speaker_errors_however_it_is_cut(here, normalizer):
    said = {f"r{n}": conversation(n, "ABC", 4)[0] for n in range(20)}
    heard = {
        key: [
            Segment(word, start, end, s.speaker.lower())
            for s in segments[::-1]
            for word, start, end, _, _ in words_of([s])
        ]
        for key, segments in said.items()
    }
    files = write("ref.json", said), write("out.json", heard)
    # A number can span a pause, and then lies before or after it.
    names, collar = ["cpwer", "tcpwer", "wder", "der"], 20 if normalizer == "standard" else None
    score = harness.score(*files, "en", normalizer, measures=names, collar=collar)
    assert score.wer == 0
    assert not any(score.measures.values())


def test_a_stored_run_has_the_measures_of_its_files(cli):
    write("ref.json", {f"r{n}": meeting(n, "ABC", 10, 5, WORDS) for n in range(3)})
    write("out.json", {f"r{n}": meeting(n + 9, "xy", 10, 5, WORDS) for n in range(3)})
    direct = cli(f"score ref.json out.json {EVERY} --collar 1 --json").data
    assert direct["signature"].endswith("|collar:1|der-collar:1")
    assert direct["measures"] != cli(f"score ref.json out.json {EVERY} --json").data["measures"]
    assert direct["measures"].items() <= (
        cli("score ref.json out.json --measure all --collar 1 --json").data["measures"].items()
    )
    cli(f"testset add meetings ref.json {EVERY} --collar 1")
    cli("run add m out.json --testset meetings")
    shown = cli("history").stdout
    assert all(f"{value:.2%}" in shown for value in [direct["wer"], *direct["measures"].values()])


def test_counts_add_over_recordings(here):
    said, heard = ({f"r{n}": meeting(n + k, "AB", 8) for n in range(2)} for k in (0, 9))

    def score(keys):
        files = (write(f"{n}.json", {k: x[k] for k in keys}) for n, x in enumerate([said, heard]))
        return harness.score(*files, "en", measures=NAMES)

    assert (score(["r0"]) + score(["r1"])).measures == score(["r0", "r1"]).measures


def test_wder_counts_paired_words_only(here):
    said = [Segment("a b c d", 0, 4, "A"), Segment("e f g h", 4, 8, "B")]
    heard = [Segment("a b c", 0, 3, "x"), Segment("z e f g h extra", 3, 8, "y")]
    files = write("ref.json", said), write("out.json", heard)
    assert harness.score(*files, "en", "none", measures=["wder"]).measures["wder"] == 1 / 8


@pytest.mark.parametrize(
    ("name", "side", "lost"),
    [
        ("cpwer", 0, "speaker"),
        ("wder", 1, "speaker"),
        ("der", 1, "speaker"),
        ("tcpwer", 0, "start"),
        ("tcorcwer", 1, "start"),
        ("der", 1, "start"),
    ],
)
def test_a_refusal_names_the_file_that_lacks_speakers_or_times(cli, name, side, lost):
    sides, files = [calls(1)["call0"], calls(1)["call0"]], ["ref.json", "out.json"]
    blank = {"speaker": None} if lost == "speaker" else {"start": None, "end": None}
    sides[side] = [segment._replace(**blank) for segment in sides[side]]
    for file, segments in zip(files, sides, strict=True):
        write(file, segments)
    message = cli(f"score ref.json out.json --measure {name}", code=2).stderr
    assert f"cannot measure {name}: {files[side]}" in message


def test_tcpwer_with_an_endless_collar_is_cpwer(cli, scrambled):
    measures = cli(f"score ref.json new.json {EVERY} --collar 1e300 --json").data["measures"]
    assert measures["tcpwer"] == measures["cpwer"] > 0


def test_a_time_that_cannot_be_seconds_is_refused(cli):
    write("ref.json", [Segment("a", 0, 1, "A")]), write("out.json", [Segment("a", 0, 1e300, "x")])
    message = cli("score ref.json out.json --measure der", code=2).stderr
    assert "out.json has a time past the limit" in message


def test_a_recording_past_a_limit_is_refused(cli, scrambled, monkeypatch):
    monkeypatch.setattr(mapping, "MAX_SPEAKER_PAIRS", 3)
    assert "limit of 3" in cli("score ref.json new.json --measure cpwer", code=2).stderr
    assert cli("score ref.json new.json --json").data["wer"] == 0


def test_scrambled_speakers_are_noted_and_can_be_gated(cli, scrambled):
    cli("testset add calls ref.json")
    for model in "old", "new":
        cli(f"run add {model} {model}.json --testset calls")
    assert "attribution got worse" in cli("gate new --baseline old").stdout
    assert "attribution" not in cli("gate old --baseline new").stdout
    Path("policy.toml").write_text("[measures]\ncpwer = true\n")
    cli("gate new --baseline old --policy policy.toml", code=1)


def test_der_gates_turns_without_words(cli, scrambled):
    score = cli("score ref.rttm new.rttm --json").data
    assert (score["wer"], score["measures"]["der"]) == (None, 0.5)
    cli("gate new.rttm --reference ref.rttm --baseline old.rttm", code=1)
    cli("gate old.rttm --reference ref.rttm --baseline new.rttm")


def diagnosis(cli, said, heard):
    write("ref.json", said), write("out.json", heard)
    cli("testset add calls ref.json")
    cli("run add m out.json --testset calls")
    return cli("run show m --json").data[0]["diagnosis"]["speakers"]


def test_the_diagnosis_finds_split_and_merged_speakers(cli):
    heard = renamed(calls(1), "xzxzxzyz")
    heard["call0"][0] = heard["call0"][0]._replace(text="wrong " * 6)
    found = diagnosis(cli, renamed(calls(1), "ABABABAC"), heard)
    [recording] = found["recordings"]
    assert recording["mapping"] == {"A": "x", "B": "z"}
    assert (recording["missed"], recording["extra"]) == (["C"], ["y"])
    assert (recording["split"], recording["merged"]) == ({"A": ["x", "y"]}, {"z": ["B", "C"]})
    assert found["errors"]["words"] == 6
    assert found["errors"]["attribution"] > 0


def test_what_the_transcriber_could_not_hear_is_no_fault_of_attribution(cli):
    said = [Segment("take <inaudible> daily", 0, 2, "A"), Segment("thank you", 3, 4, "B")]
    heard = [said[0]._replace(text="take them daily"), said[1]]
    assert diagnosis(cli, said, heard)["errors"]["attribution"] == 0


def test_the_reports_lanes_lead_to_words_unless_text_is_withheld(cli, scrambled):
    write("new.json", renamed(calls(), ["<i>", "<i>", "y", "y"] * 2))
    line = "report new.json --reference ref.json --baseline old.json --out page.html"
    cli(line)
    page = Path("page.html").read_text("utf-8")
    links = re.findall(r'<a href="#(speakers[^"]+)" tabindex', page)
    assert links and all(f'id="{link}"' in page for link in links)
    assert "<bdi>&lt;i&gt;</bdi>" in page and "<bdi><i>" not in page
    cli(line, "--no-text")
    page = Path("page.html").read_text("utf-8")
    assert 'class="lane output' in page and not any(word in page for word in WORDS[1:])
