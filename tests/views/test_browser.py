"""The report in headless Chromium."""

import os
from pathlib import Path

import pytest

import harness
from tests.examples import sentence


def shown(page):
    return page.locator("article:visible .id").all_inner_texts()


def write_all_pages(project, candidate):
    subjects = {"report": project.compare(candidate), "model": candidate, "overview": None}
    for name, subject in subjects.items():
        project.report(f"{name}.html", subject)
    return [f"{name}.html" for name in subjects]


@pytest.fixture
def page(project, visit):
    project.report("report.html", project.compare("v2"))
    return visit()


def test_the_verdict_comes_first(page):
    assert page.inner_text("body").lower().startswith("✕ regressed")
    assert page.locator("h2").all_inner_texts() == [
        *("Results", "History", "Where", "Why", "Utterances", "Method")
    ]


def test_search(page):
    page.fill("#search", "U11")
    assert shown(page) == ["u11"]
    page.fill("#search", "wrong lime")
    assert (shown(page), page.inner_text("#count")) == (["u2"], "1 of 12")


def test_filter_and_sort(page):
    assert shown(page)[:3] == ["u0", "u1", "u2"]
    page.select_option("#sort", "change")
    assert (shown(page)[0], shown(page)[-1]) == ("u8", "u0")
    page.select_option("#show", "better")
    assert shown(page) == ["u8"]


def test_a_click_or_a_key_on_a_cause_filters(page):
    page.click("#why a:text('Empty output')")
    assert shown(page) == ["u0"]
    page.keyboard.press("Enter")
    assert len(shown(page)) == 12
    page.locator("#why a", has_text="teal → wrong").press("Enter")
    assert shown(page) == ["u1", "u2", "u3"]
    page.locator("#where a", has_text="speaker s1").click()
    assert shown(page) == ["u1", "u7"]


def test_a_link_reaches_its_utterance_through_any_filter(page):
    link = page.locator("article .id", has_text="u8").get_attribute("href")
    page.select_option("#show", "worse")
    page.goto(page.url + link)
    page.locator("article:target").wait_for()
    assert page.inner_text("article:target .id") == "u8"


def test_new_old_and_fixed_errors_differ_in_more_than_colour(page):
    style = "each => getComputedStyle(each).outlineStyle"
    kinds = ".new", ".old", ".fixed"
    assert len({page.locator(f"article {kind}").first.evaluate(style) for kind in kinds}) == 3


def test_it_reads_without_javascript(page, visit):
    plain = visit(java_script_enabled=False)
    assert (len(shown(plain)), plain.is_visible("#controls")) == (12, False)
    plain.click("#why a:text('Empty output')")
    plain.click("article:target .raw summary")
    assert sentence() in plain.inner_text("article:target dl")


def test_a_long_recording_wraps_and_folds_on_a_phone(here, visit):
    said = [f"word{n}" for n in range(3000)]
    heard = ["other" if n % 50 == 0 else word for n, word in enumerate(said)]
    sides = ([" ".join(words)] for words in (said, said, heard))
    harness.write_report(harness.compare(*sides, normalizer="none"), "report.html")
    page = visit(viewport={"width": 360, "height": 700})
    page.click("article > details > summary")
    assert "word25 " not in page.inner_text("article")
    page.locator("details .fold summary").first.click()
    assert "word25 " in page.inner_text("article")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_hostile_text_stays_text(hostile, visit):
    project, candidate = hostile
    for name in write_all_pages(project, candidate):
        page = visit(name, bypass_csp=True)
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        assert candidate in page.inner_text("body")
        for link in page.locator("a[data-filter]:visible").all()[:3]:
            link.click()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_serious_accessibility_violation(project, visit, scheme, width):
    if not (axe := os.environ.get("AXE_CORE")):
        pytest.skip("no axe-core: name its axe.min.js in AXE_CORE")
    for name in write_all_pages(project, "v2"):
        page = visit(name, color_scheme=scheme, viewport={"width": width, "height": 800})
        page.evaluate(Path(axe).read_text("utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
