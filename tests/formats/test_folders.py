"""Folders with a file for each recording."""

import gzip
import json
import random
import shutil

import pytest

from harness.formats import Source
from harness.pairing import read_references
from harness.transcripts.errors import HarnessError


def srt(*cues):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["<u>go</u> on", "go on", "go <u>on</u>", "<u>go</u> on", "go <u>on</u>"], "go on go on"),
        (["<u>Yes.</u>", "<u>Yes.</u>"], "Yes. Yes."),
        (["Yes.", "Yes.", "<i>No.</i>", "<i>No.</i>"], "Yes. Yes. No. No."),
        (["42", "", "{\\an8}a <unk>\n7"], "42 a <unk> 7"),
        (["a < b > c & d"], "a < b > c & d"),
    ],
)
def test_srt(read, cues, text):
    assert read("a.srt", srt(*cues)).texts == [text]


def test_vtt(read):
    content = (
        "WEBVTT - a title\nKind: captions\n\nNOTE no\nwords\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:02.000 align:start\n<v Ann>R&amp;D</v>\nNOTE this\n"
    )
    assert read("a.vtt", content).texts == ["R&D NOTE this"]


@pytest.mark.parametrize(
    "cue",
    [
        "<ruby>東京<rt>とうきょう</rt></ruby>",
        "<ruby>東京<rt>とうきょう</ruby>",
        "<v\tAnn><ruby.big>東<rt.small>とう</rt>京<rt>きょう</ruby>",
    ],
)
def test_reading_aids_are_not_speech(read, cue):
    assert read("a.vtt", f"WEBVTT\n\n00:01.000 --> 00:02.000\n{cue}\n").texts == ["東京"]


@pytest.mark.parametrize(
    "segments",
    [
        ["[SPEAKER_00]: the (speaker 2) broke", "[SPEAKER_01]: go on"],
        ["(speaker 0) the (speaker 2) broke", "(speaker ?) go on"],
        [" the (speaker 2) broke [SPEAKER_TURN]", " go on"],
        ["\x1b[32m(speaker 0)\x1b[0m the (speaker 2) broke", "\x1b[0m \x1b[1m[SPEAKER_01]: go on"],
        ["the (speaker 2) \x1b[38;5;196mbro\x1b[0m\x1b[38;5;82mke\x1b[0m", "\x1b[32m go on\x1b[m"],
    ],
)
def test_speaker_labels_and_colours_are_not_speech(write, tmp_path, segments):
    write("a.txt", "\n".join(segments))
    write("a.srt", srt(*segments))
    write("a.json", json.dumps({"segments": [{"text": "the (speaker 2) broke go on"}]}))
    write("b.txt", "".join(f"[00:00.000 --> 00:01.000]  {line}\n" for line in segments))
    assert read_references(Source(tmp_path)).texts == ["the (speaker 2) broke go on"] * 2


def test_rolling_captions(read):
    cues = [" \ngo<00:00:01.000><c> on</c>", "go on\n ", "go on\nnow<00:00:02.000><c> stop</c>"]
    content = "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)
    assert read("a.vtt", content).texts == ["go on now stop"]


def test_whispers_five_files_count_once(write, tmp_path):
    write("out/a.txt", "go\non\n")
    write("out/a.json", json.dumps({"text": " go on", "segments": []}))
    write("out/a.tsv", "start\tend\ttext\n0\t1\tgo\n1\t2\ton\n")
    write("out/a.srt", srt("go", "on"))
    write("out/a.vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\ngo on\n")
    write("out/a.wav", b"RIFF\xff")
    write("out/._a.txt", b"\xff")
    write("out/README.txt", "notes")
    write("out/s2/a.wav.txt", "")
    table = read_references(Source(tmp_path / "out"))
    assert (table.ids, table.texts) == (["a", "s2/a"], ["go on", ""])


def test_files_that_disagree_need_the_flag(write, tmp_path, counts):
    write("a.txt", "go on")
    write("a.srt", srt("go in"))
    with pytest.raises(HarnessError, match="--format srt or recording"):
        read_references(Source(tmp_path))
    assert counts(Source(tmp_path, "recording"), Source(tmp_path, "srt")) == (2, 1, 0, 0)


def test_a_manifest_among_recordings_needs_the_flag(write, tmp_path):
    write("metadata.csv", "file_name,transcription\na.wav,go on\n")
    assert read_references(Source(tmp_path)).texts == ["go on"]
    write("a.txt", "go in")
    with pytest.raises(HarnessError, match="--format csv or recording"):
        read_references(Source(tmp_path))


def test_alternatives_in_a_later_file_of_a_folder(write, tmp_path, counts):
    write("ref/a.ctm", "a A 0 1 go\n")
    write(
        "ref/b.ctm",
        "b A * * <ALT_BEGIN>\nb A 0 1 on\nb A * * <ALT>\nb A 0 1 in\nb A * * <ALT_END>\n",
    )
    write("out/a.txt", "go")
    write("out/b.txt", "in")
    assert counts(Source(tmp_path / "ref"), Source(tmp_path / "out")) == (2, 0, 0, 0)


def test_files_are_in_the_order_of_their_numbers(write, tmp_path):
    for name in ("u10", "u2"):
        write(f"{name}.txt", name)
    assert read_references(Source(tmp_path)).ids == ["u2", "u10"]


def test_two_single_recordings_pair_whatever_their_names(write, counts):
    subtitles, text = write("truth.srt", srt("go", "on")), write("output.txt", "go\nin\n")
    assert counts(subtitles, text) == counts(text, subtitles) == (2, 1, 0, 0)
    assert counts(write("a.csv", "id,text\noutput,go on\n"), text) == (2, 1, 0, 0)


def test_nlp_keeps_punctuation_and_local_speakers_apart(write, tmp_path):
    for name in "ab":
        write(
            f"{name}.nlp", 'token|speaker|ts|endTs|punctuation|case|tags\n"Go|0|||,||\non|0|||||\n'
        )
    table = read_references(Source(tmp_path))
    assert (table.texts, table.fields) == (['"Go, on'] * 2, {"speaker": ["a:0", "b:0"]})


def test_the_reference_folder_under_another_name_is_not_an_output(write, both, tmp_path):
    original = write("said/calls/a.txt", "go home").parents[1]
    write("said/calls/b.txt.gz", gzip.compress(b"stay"))
    (tmp_path / "alias").symlink_to(original)
    (tmp_path / "links/calls").mkdir(parents=True)
    for file in (original / "calls").iterdir():
        (tmp_path / "links/calls" / file.name).symlink_to(file)
    for other in (tmp_path / "alias", tmp_path / "links", f"{original}/", original / "calls/.."):
        with pytest.raises(HarnessError, match="against itself"):
            both(original, other)
    copy = shutil.copytree(original, tmp_path / "copy")
    assert both(original, copy)[1].texts == ["go home", "stay"]


def test_the_quick_way_to_read_words_changes_no_text(write, tmp_path):
    rng = random.Random(5)
    pieces = ["go", "Ann", "Speaker", "u1", "a.wav", "0", "1.5s", "A", "WEBVTT", "é", *",.;-><#'\""]
    pieces += [*"    \n\n\r", "\ufeff", "\u2028", *":[]{}()/@*：", "[a]", "<p>", "<unk>", "1:00"]
    for _ in range(600):
        content = "".join(rng.choices(pieces, k=rng.randint(0, 9))).encode()
        found = []
        for name, saved in (("quick/a.txt", content), ("full/a.txt.gz", gzip.compress(content))):
            try:
                found.append(read_references(Source(write(name, saved).parent)).texts)
            except HarnessError:
                found.append(None)
        assert found[0] == found[1], content


@pytest.mark.parametrize("label", ["Speaker {}", "SPEAKER: S{}"])
def test_a_label_on_a_line_of_its_own(write, tmp_path, label):
    write("a.txt", f"{label.format(1)}\ngo\n\n{label.format(2)}\non\n")
    found = read_references(Source(tmp_path))
    assert (found.texts, len({each.speaker for each in found.segments[0]})) == (["go on"], 2)


def test_a_log_among_timed_lines_is_refused(write, tmp_path):
    write("a.txt", "[0.00s -> 1.50s] go\nDone in 3 s\n")
    with pytest.raises(HarnessError, match=r"Done in 3 s.*--format recording"):
        read_references(Source(tmp_path))
