import os
import shutil
import subprocess

import pytest

import harness
from tests.examples import texts
from tests.views.browsers import ChromiumTab, firefox_tab

HOSTILE = "</script></title>\"'><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}&amp;"


@pytest.fixture
def project(here):
    """v2 drops u0, mishears u1 to u7 and mends u8."""
    project = harness.Project()
    about = {"speaker": [f"s{n % 6}" for n in range(12)], "duration": [3] * 12}
    project.testsets.add("calls", texts([0] * 12), about, keywords=["green"])
    project.runs.add("v1", texts([1] * 9 + [0] * 3), "calls", processing_time=9)
    worse = texts([0, 8, 7, 6, 5, 4, 3, 2, 0, 0, 0, 0]) | {"u0": ""}
    project.runs.add("v2", worse, "calls", processing_time=3)
    project.baselines.set("v1")
    return project


@pytest.fixture
def hostile(here):
    """A project with markup in every field. Gives it and its candidate."""
    project = harness.Project()
    said = {f"{HOSTILE}{n}": f"go {HOSTILE} on" for n in range(8)}
    about = {"speaker": list(said), HOSTILE: [HOSTILE, "b"] * 4, "duration": [1] * 8}
    project.testsets.add(HOSTILE, said, about, normalizer="none", keywords=[HOSTILE])
    for model, text in ((f"1{HOSTILE}", f"go {HOSTILE}"), (f"2{HOSTILE}", f"x{HOSTILE} \0\x1b")):
        details = {"notes": HOSTILE, "meta": {HOSTILE: HOSTILE}, "processing_time": 2}
        project.runs.add(model, dict.fromkeys(said, text), HOSTILE, **details)
    project.baselines.set(f"1{HOSTILE}")
    return project, f"2{HOSTILE}"


@pytest.fixture(scope="session")
def browser():
    if not (program := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        pytest.skip("no browser: put chromium on PATH or name it in CHROMIUM")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def visit(browser, here):
    """Open a report. Any console message, dialog or further request fails the test."""
    trouble, pages = [], []

    def open_page(name="report.html", fragment="", **options):
        pages.append(page := browser.new_page(**options))
        page.set_default_timeout(8000)
        address = (here / name).as_uri()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happened: trouble.append(happened))
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.goto(address + fragment)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no Firefox: put it on PATH or name it in FIREFOX")
    with firefox_tab(program, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    if request.param == "firefox":
        return request.getfixturevalue("firefox")
    return ChromiumTab(request.getfixturevalue("visit"))


@pytest.fixture
def printed():
    """Return a function that prints a page on A4 and gives the text of each sheet."""
    if not shutil.which("pdftotext"):
        pytest.skip("no pdftotext: install poppler")

    def sheets(page):
        pdf = page.pdf(format="A4")
        text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=pdf).decode()
        return [" ".join(sheet.split()) for sheet in text.split("\f")]

    return sheets
