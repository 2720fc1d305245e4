"""The review page in a real browser, from the keyboard to the patched test set."""

import json
import os
from pathlib import Path

import pytest

import harness
from tests.audio import tones
from tests.views.conftest import HOSTILE

SAID = {"a": "Red, green.", "b": "Blue pink grey!", "c": "Teal gold.", "d": "Lime."}
HEARD = {"a": "red gold", "b": "red lime teal", "c": "lime red", "d": "lime"}


def add_runs(project, testset, heard):
    for model in ("v1", "v2", "v3"):
        project.runs.add(model, heard, testset)


@pytest.fixture
def project(here):
    pytest.importorskip("av")
    project = harness.Project()
    project.testsets.add("t", SAID, language="en")
    add_runs(project, "t", HEARD)
    (here / "clips").mkdir()
    for key, text in HEARD.items():
        tones.write(here / "clips" / f"{key}.wav", text)
    return project


@pytest.fixture
def page(cli, project, visit):
    assert cli("testset review t --out review.html --audio-root clips --json").data["passages"] == 3
    return visit("review.html")


def saved(page):
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(name := download.value.suggested_filename)
    return name


def test_the_keyboard_corrects_the_test_set_across_a_reload(cli, project, page):
    assert page.locator("h2 bdi").all_inner_texts() == ["b", "c", "a"]
    page.keyboard.press("k")
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("Lime, as a key: k s.")
    page.reload()
    assert page.locator(".choice").all_inner_texts() == ["Kept", "Edited", ""]
    page.keyboard.press("a")
    assert page.inner_text("#progress") == "3 of 3 reviewed, 2 references changed"
    cli(f"testset update t --patch {saved(page)}")
    corrected = SAID | {"a": "Red, gold.", "c": "Lime, as a key: k s."}
    assert project.testsets.references("t").texts == list(corrected.values())


def test_a_file_from_before_another_correction_is_refused(cli, project, page):
    page.keyboard.press("a")
    project.testsets.update("t", patch={"b": "blue"})
    assert "has changed since" in cli(f"testset update t --patch {saved(page)}", code=2).stderr


def test_space_plays_the_clip_in_view(page):
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    clip = page.locator("audio").nth(1)
    clip.evaluate("audio => new Promise(done => audio.addEventListener('timeupdate', done))")
    assert clip.evaluate("audio => audio.duration") == pytest.approx(2, abs=0.2)
    assert page.locator("audio").evaluate_all("all => all.map(a => a.played.length)") == [0, 1, 0]


def test_it_is_accessible(page):
    if not (axe := os.environ.get("AXE_CORE")):
        pytest.skip("no axe-core: name axe.min.js in AXE_CORE")
    page.keyboard.press("e")
    page.evaluate(Path(axe).read_text("utf-8"))
    found = page.evaluate("axe.run({preload: false})")["violations"]
    assert [each["id"] for each in found] == []


def test_text_stays_text(here, visit):
    project = harness.Project()
    project.testsets.add(HOSTILE, {HOSTILE: f"go {HOSTILE} on"}, normalizer="none")
    add_runs(project, HOSTILE, {HOSTILE: f"go x{HOSTILE} on"})
    project.review(HOSTILE, "review.html")
    page = visit("review.html")
    assert page.locator("dd").all_inner_texts() == [f"go {HOSTILE} on", f"go x{HOSTILE} on"]
    page.keyboard.press("a")
    row = json.loads(Path(saved(page)).read_text("utf-8"))
    assert (row["id"], row["text"]) == (HOSTILE, f"go x{HOSTILE} on")


def test_firefox_keeps_the_choices_too(cli, project, firefox, here):
    cli("testset review t --out review.html --audio-root clips")
    firefox.open(here / "review.html")
    firefox.click("button", "Accept")
    firefox.open(here / "review.html")
    assert firefox.texts("#progress") == ["1 of 3 reviewed, 1 reference changed"]


def test_too_few_runs_cannot_outvote_a_reference(cli, project):
    project.runs.remove("v3")
    assert "it takes 3 runs" in cli("testset review t --out review.html", code=2).stderr
