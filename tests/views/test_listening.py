"""`report --audio`: what a page embeds, and what a browser plays."""

import base64
import json
import re

import pytest

import harness
from harness.audio import Clip, write_wav
from harness.views.html import audio
from tests.audio import tones

pytest.importorskip("av")

SAID = "red green blue pink grey teal"


def write_timed(path, text):
    words = [{"word": w, "start": n, "end": n + 1} for n, w in enumerate(text.split())]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"text": text, "words": words}))


@pytest.fixture
def project(here):
    """Three clips, in each of which v2 mishears the word of the fifth second."""
    project = harness.Project()
    (here / "clips").mkdir()
    for key in "abc":
        tones.write(here / "clips" / f"{key}.wav", SAID)
        write_timed(here / "v2" / f"{key}.json", SAID.replace("grey", "gold"))
    project.testsets.add("t", dict.fromkeys("abc", SAID), language="en", audio_root="clips")
    project.runs.add("v1", dict.fromkeys("abc", SAID), "t")
    project.runs.add("v2", here / "v2", "t")
    project.baselines.set("v1")
    return project


def clips(path):
    return re.findall(r'"data:audio/mpeg;base64,([^"]+)"', path.read_text("utf-8"))


def heard(here, clip, seconds):
    (here / "clip.mp3").write_bytes(base64.b64decode(clip))
    write_wav(Clip(here / "clip.mp3", *seconds), here / "clip.wav")
    return tones.hear(here / "clip.wav")


def test_audio_is_embedded_only_when_asked_and_never_without_text(cli, project, here):
    cli("report v2 --out report.html")
    assert clips(here / "report.html") == []
    cli("report v2 --audio --no-text --out secret.html", code=2)
    with pytest.raises(harness.HarnessError):
        project.report("secret.html", "v2", harness.Page(text=False, audio=True))
    assert not (here / "secret.html").exists()


@pytest.mark.parametrize("page", ["v2", "v2 --alone"])
def test_each_utterance_has_its_own_audio(cli, project, here, page):
    assert "3 audio clips embedded" in cli(f"report {page} --audio --out report.html").stderr
    assert [heard(here, each, (0, 6)) for each in clips(here / "report.html")] == [SAID] * 3
    assert str(here) not in (here / "report.html").read_text("utf-8")


def test_the_page_says_what_it_left_out(cli, project, here, monkeypatch):
    monkeypatch.setattr(audio, "MAX_BYTES", 30_000)
    (here / "clips" / "a.wav").unlink()
    cli("report v2 --audio --out report.html")
    assert len(clips(here / "report.html")) == 1
    assert "2 left out (1 not found, 1 past the limit" in (here / "report.html").read_text("utf-8")


def test_audio_that_has_moved_needs_its_root(cli, project, here):
    (here / "clips").rename(here / "moved")
    assert "--audio-root" in cli("report v2 --audio --out report.html", code=2).stderr
    cli("report v2 --audio --audio-root moved --out report.html")
    assert len(clips(here / "report.html")) == 3


def test_a_click_on_an_error_plays_that_place(cli, project, here, visit):
    cli("report v2 --audio --out report.html")
    page = visit()
    player = page.locator("audio").first
    player.evaluate(
        """audio => { audio.jumped = new Promise(done =>
               audio.addEventListener("seeking", () => done(audio.currentTime))) }"""
    )
    page.locator("[data-time]").first.click()
    assert player.evaluate("audio => audio.jumped") == pytest.approx(3.5, abs=0.1)
    player.evaluate("audio => new Promise(done => audio.addEventListener('ended', done))")


def test_a_long_recording_has_a_clip_for_each_passage(cli, here):
    said = [tones.WORDS[n % 7] for n in range(400)]
    tones.write(here / "call.wav", " ".join([*said[:300], "lime", *said[301:]]))
    write_timed(here / "call.json", " ".join([*said[:300], "lime", *said[301:]]))
    (here / "ref.jsonl").write_text(json.dumps({"audio": "call.wav", "text": " ".join(said)}))
    cli("report call.json --reference ref.jsonl --audio --out report.html")
    before, time = (here / "report.html").read_text("utf-8").split('data-time="')
    clip, time = re.findall(r'base64,([^"]+)"', before)[-1], time.partition('"')[0]
    assert heard(here, clip, (float(time) + 0.5, 1)) == "lime"
    assert float(time) < 120
