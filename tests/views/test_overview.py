"""The project's overview, in Chromium and in Firefox."""

import re
import shutil
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest

import harness
from harness.views.html.names import LABEL_CHARACTERS, chart_labels, short_paths
from tests.examples import texts
from tests.views.browsers import HEIGHT

TESTSETS = [f"{name}-telephone-english" for name in "abcdef"]
NIGHTS = 64
SIDES = ("left", "right"), ("top", "bottom")


@pytest.fixture(scope="module")
def nightlies_page(tmp_path_factory):
    """The second test set gets worse for good on night 23. The others have only a few runs."""
    folder = tmp_path_factory.mktemp("nightlies")
    project = harness.Project(folder / "a.db")
    for name in (*TESTSETS, "unused"):
        project.testsets.add(name, texts([0] * 24), {"duration": [3] * 24})
    for night in range(1, NIGHTS + 1):
        model = f"/exp/whisper-finetune-{night}/final.pt"
        when = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(night)
        for name in TESTSETS if night in (1, 2, NIGHTS) else TESTSETS[1:2]:
            errors = [1 + 2 * (name == TESTSETS[1] and night >= 23)] * 24
            project.runs.add(model, texts(errors), name, time=when, processing_time=9 + night / 99)
        if night == 1:
            project.baselines.set(model)
    project.report(folder / "report.html", measures=["cer"])
    return folder / "report.html"


@pytest.fixture
def nightlies(nightlies_page, here):
    return here / shutil.copy(nightlies_page, "report.html")


def overlap(a, b):
    return all(a[low] < b[high] - 1 and b[low] < a[high] - 1 for low, high in SIDES)


def test_it_opens_with_the_state_of_things(nightlies, tab):
    tab.open(nightlies)
    header = tab.boxes("header")[0]
    assert header["bottom"] < HEIGHT and tab.run("document.body.scrollHeight") < 9000
    assert tab.texts(".answer") == [
        f"The newest model is worse than the baseline on {TESTSETS[1]}."
    ]
    newest = f"whisper-finetune-{NIGHTS}/final.pt against whisper-finetune-1/final.pt"
    for words in (newest, "+20.00 worse", "2026-01-24", "without any run: unused"):
        assert words in header["text"]
    tab.click("header .table:last-child a")
    assert tab.texts(":target")[0].startswith(TESTSETS[1])
    assert "Character error rate" in tab.texts("#history h3")
    assert len(tab.boxes("#history rect.baseline")) == 2 * len(TESTSETS)
    assert len(tab.boxes("#history line.event")) == 2 * len(TESTSETS)


@pytest.mark.parametrize("width", [390, 1280])
def test_no_figure_is_cut_and_no_label_overprints(nightlies, tab, width):
    tab.open(nightlies, width=width)
    assert [box for box in tab.boxes("tbody td, tbody th, svg text") if box["right"] > width] == []
    wider = "[...document.querySelectorAll('.scroll')].filter(e => e.scrollWidth > e.clientWidth)"
    assert tab.run(f"{wider}.length") == 0
    labels = tab.boxes("svg text")
    assert [(a["text"], b["text"]) for a, b in combinations(labels, 2) if overlap(a, b)] == []
    assert len(set(tab.texts("#speed .small-chart:first-child .value"))) == 3
    points = [box["left"] for box in tab.boxes("#speed .small-chart:first-child circle")]
    assert max(points) - min(points) > 60


def test_headers_stay_in_view_while_a_table_scrolls(nightlies, tab):
    tab.open(nightlies)
    tab.click("#leaderboard summary")
    box = "#leaderboard details .scroll"
    assert tab.run(f"(e => (e.scrollTop = 300, e.scrollTop))(document.querySelector('{box}'))") > 0
    assert tab.boxes(f"{box} thead")[0]["top"] == pytest.approx(tab.boxes(box)[0]["top"], abs=1)


def test_six_test_sets_fit_on_paper(nightlies, visit, printed):
    text = " ".join(printed(visit())).partition("WER on each test set")[2]
    assert re.search(r"whisper-finetune-\S*( \(baseline\))?( 10.00%){6}", text)


def test_vendors_are_ranked_with_ties_and_not_joined(here, tab):
    project = harness.Project()
    project.testsets.add("calls", texts([0] * 24))
    errors = {"acme": [1, 2] * 12, "globex": [5] * 24, "initech": [2, 1] * 11 + [2, 2]}
    for vendor, wrong in errors.items():
        project.runs.add(vendor, texts(wrong), "calls")
    project.report("report.html")
    tab.open(here / "report.html")
    assert tab.texts(".answer")[0].startswith("No single winner")
    assert tab.texts("[data-label=standing]") == [
        *["tied with the best"] * 2,
        "significantly behind",
    ]
    assert len(tab.boxes(".bar .estimate")) == 3
    assert tab.boxes(".trend, .worse, .better") == [] and "step" not in tab.texts("header")[0]


def test_without_a_baseline_it_still_opens_with_the_newest_version(here, tab):
    project = harness.Project()
    project.testsets.add("calls", texts([0] * 24))
    for night, errors in enumerate([1, 1, 1, 6, 1, 1, 2]):
        project.runs.add(f"night-{night}", texts([errors] * 24), "calls")
    project.report("report.html")
    tab.open(here / "report.html")
    assert tab.texts(".answer")[0].startswith("The newest model is night-6. No baseline is set")
    assert len(tab.boxes("#history .spike")) == 1


def test_paths_keep_what_differs():
    names = ["/exp/a/ckpt/final.pt", "/exp/b/ckpt/final.pt", r"C:\me\best.pt", "org/model"]
    assert list(short_paths(names).values()) == ["a/ckpt/final.pt", "b/ckpt/final.pt", "best.pt"]


@pytest.mark.parametrize(
    "names",
    [
        ["whisper-large-v2-finetuned", "whisper-large-v3-finetuned", "tiny"],
        ["x" * 30 + "a" + "y" * 30, "x" * 30 + "b" + "y" * 30],
        ["run-long-name-long-name", "run-long-name-long-name-long-name"],
        [f"whisper-{size}-{n}-english-only" for size in ("large", "small") for n in (1, 2)],
    ],
)
def test_labels_stay_short_and_apart(names):
    labels = chart_labels(names).values()
    assert len(set(labels)) == len(names) and max(map(len, labels)) <= LABEL_CHARACTERS + 4
