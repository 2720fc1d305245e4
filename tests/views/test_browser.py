"""The comparison page and the page of one model, in Chromium and in Firefox."""

import os
import re
from pathlib import Path

import pytest

import harness
from tests.examples import add_set, sentence, texts
from tests.views.browsers import HEIGHT

IDS = "article .id"


def write_all_pages(project, candidate):
    subjects = {"report": project.compare(candidate), "model": candidate, "overview": None}
    for name, subject in subjects.items():
        project.report(f"{name}.html", subject)
    return [f"{name}.html" for name in subjects]


def compared(here, *sides, **options):
    harness.write_report(harness.compare(*sides, **options), "report.html")
    return here / "report.html"


@pytest.fixture
def report(project, here):
    project.report("report.html", project.compare("v2"))
    return here / "report.html"


def test_the_answer_comes_first_and_terms_are_explained(report, tab):
    tab.open(report)
    assert tab.texts("h1")[0].startswith("✕ regressed")
    (answer,) = tab.boxes(".answer")
    assert answer["text"].startswith("Do not ship v2") and answer["bottom"] < HEIGHT / 2
    assert all(f"The {term}" in tab.texts("#results")[0] for term in ("margin", "p-value", "unit"))
    assert not re.search(r"interval|p [=<]", tab.texts("header")[0])


def test_test_sets_that_passed_fold_and_their_links_open_them(project, here, tab):
    add_set(project, "clean", v1=1, v2=0).baselines.set("v1", testsets=["clean"])
    project.report("report.html", project.compare("v2"))
    tab.open(here / "report.html")
    assert len(tab.boxes(".card")) == 1 and len(tab.texts(IDS)) == 12 + 3
    tab.open(here / "report.html", "#set2")
    assert tab.texts(".card:target h3")[0].startswith("clean")


def test_filters_live_in_the_address(report, tab):
    tab.open(report)
    tab.click("#where a", "speaker s1")
    assert tab.texts(IDS) == ["u1", "u7"]
    assert tab.texts("#count") == ["2 of 2 utterances: speaker s1 in calls."]
    tab.enter("#search", "wrong plum")
    tab.enter("#show", "better")
    assert tab.texts(IDS) == [] and "clear one" in tab.texts("#count")[0]
    tab.back()
    tab.back()
    assert tab.texts(IDS) == ["u1", "u7"]
    tab.enter("#sort", "change")
    tab.open(report, tab.run("location.hash"))
    assert tab.texts(IDS) == ["u7", "u1"]
    tab.click("#filters button", "speaker s1")
    assert len(tab.texts(IDS)) == 12


def test_search_finds_ids_speakers_and_phrases_of_one_row(report, tab):
    tab.open(report)
    for query, found in {"U11": ["u11"], "s4": ["u4", "u10"], "Wrong, lime": ["u2"]}.items():
        tab.enter("#search", query)
        assert tab.texts(IDS) == found
    assert " ".join(tab.texts("mark")) == "wrong lime"
    tab.enter("#search", "(")
    assert "The page holds every utterance" in tab.texts("#count")[0]


def test_a_listed_error_leads_to_its_marked_places(report, tab):
    tab.open(report)
    tab.click("#why a", "teal → wrong")
    assert tab.texts(IDS) == ["u1", "u2", "u3"]
    assert tab.texts(".marked") == ["tealtealwrong"] * 3


def test_the_worst_slice_leads_to_examples_that_show_why(here, tab):
    # The short utterances lose one word each, so none is among the worst of the whole set.
    said = ["red green"] * 900 + [sentence()] * 900
    heard = ["red", "red green"] * 450 + ["wrong"] * 900
    tab.open(compared(here, said, said, heard, metadata={"room": ["a"] * 900 + ["b"] * 900}))
    tab.click("#where a", "room a")
    assert tab.texts("#count")[0].startswith("20 of 900 utterances: room a")
    assert tab.texts("article .worse") == ["+1"] * 20


def test_search_goes_to_the_place_in_a_long_recording(here, tab):
    said = [f"word{n}x" for n in range(3000)]
    heard = ["other" if n % 50 == 0 else word for n, word in enumerate(said)]
    sides = ([" ".join(words)] for words in (said, said, heard))
    tab.open(compared(here, *sides, normalizer="none"), width=390)
    tab.enter("#search", "word2725x")
    (mark,) = tab.boxes("mark")
    assert mark["text"] == "word2725x"
    assert tab.boxes("#controls")[0]["bottom"] < mark["top"] < mark["bottom"] < HEIGHT
    assert tab.run("document.documentElement.scrollWidth") <= 390


def test_english_within_arabic_reads_from_the_left_and_hindi_marks_fit(here, tab):
    said = ["ذهبت إلى new york city أمس", "हूँ कृष्ण"]
    tab.open(compared(here, said, said, ["ذهب إلى knew work city امس", "हू कृष्णु"], normalizer="none"))
    left = {box["text"]: box["left"] for box in tab.boxes("article b")}
    assert left["امس"] < left["knew"] < left["work"] < left["ذهب"]
    assert tab.run("document.querySelector('.al [dir=ltr]').textContent.endsWith(' ')") is False
    style = "getComputedStyle(document.querySelector('article .c'))"
    assert tab.run(f"[{style}.overflowY, {style}.outlineOffset]") == ["visible", "0px"]
    assert all(box["height"] >= 24 for box in tab.boxes("article b"))


def test_nothing_contradicts_a_regression_against_the_pinned_release(project, here, tab):
    project.runs.add("v3", texts([5] * 12), "calls")
    project.baselines.set("v3")
    project.runs.add("v4", texts([3] * 12), "calls")
    Path("policy.toml").write_text('pinned = "v1"')
    project.report("report.html", project.compare("v4", policy="policy.toml"))
    tab.open(here / "report.html")
    changes = [text for text in tab.texts(".role") if text.startswith("change")]
    assert changes == ["change against the pinned release", "change against the baseline"]
    assert tab.boxes("#results .pass, #history .pass, #history .better") == []
    assert "better" not in tab.texts("#history")[0]
    assert "candidate: regressed" in tab.texts("#history")[0]
    assert "the baseline is the pinned release, v1" in tab.texts("#why")[0]
    assert "12 utterances got worse and 0 got better" in tab.texts("#why")[0]
    assert tab.boxes("article .better, article .fixed") == []


def test_a_model_on_its_own_names_its_worst_speaker_and_its_role(here, tab):
    project = harness.Project()
    project.testsets.add("calls", texts([0] * 180), {"speaker": [f"s{n % 60}" for n in range(180)]})
    project.runs.add("v1", texts([6 if n % 60 == 37 else 1 for n in range(180)]), "calls")
    project.baselines.set("v1")
    project.report("report.html", "v1")
    tab.open(here / "report.html")
    assert "speaker s37 of calls, at 60.00%. It is the baseline" in tab.texts("header")[0]
    tab.click("#where a", "speaker s37")
    assert tab.texts(IDS) == ["u37", "u97", "u157"]


def test_a_link_reaches_its_utterance_in_a_long_list(here, tab):
    tab.open(report := compared(here, texts([0] * 99), texts([0] * 99), texts([1] * 99)))
    assert len(tab.texts(IDS)) == 30
    tab.open(report, "#u1-99")
    assert tab.texts("article:target .id") == ["u98"]


def test_new_old_and_fixed_errors_differ_in_more_than_colour(report, visit):
    page, style = visit(), "each => getComputedStyle(each).outlineStyle"
    kinds = ".new", ".old", ".fixed"
    assert len({page.locator(f"article {kind}").first.evaluate(style) for kind in kinds}) == 3


def test_it_reads_without_javascript(report, visit):
    plain = visit(java_script_enabled=False)
    assert (plain.locator("article:visible").count(), plain.is_visible("#controls")) == (12, False)
    plain.click("#why a:text('Empty output')")
    plain.click("article:target .raw summary")
    assert sentence() in plain.inner_text("article:target dl")


def test_a_filtered_page_prints_its_filter(report, visit, printed):
    pages = printed(visit(fragment="#show=better"))
    assert "Do not ship" in pages[0] and "Results" in pages[0] and "S=9" in pages[0]
    assert "1 of 12 utterances on this page: got better" in " ".join(pages)
    assert "All 12" not in " ".join(pages)


def test_hostile_text_stays_text(hostile, visit):
    project, candidate = hostile
    for name in write_all_pages(project, candidate):
        page = visit(name, bypass_csp=True)
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        assert candidate in page.inner_text("body")
        for link in page.locator("a[data-filter]:visible").all()[:3]:
            link.click()
        visit(name, f"#q={candidate}&topic=%22]&sort=x", bypass_csp=True)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_accessibility_violation(project, visit, scheme, width):
    if not (axe := os.environ.get("AXE_CORE")):
        pytest.skip("no axe-core: name its axe.min.js in AXE_CORE")
    for name in write_all_pages(project, "v2"):
        page = visit(name, "#q=red", color_scheme=scheme, viewport={"width": width, "height": 800})
        page.evaluate(Path(axe).read_text("utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
