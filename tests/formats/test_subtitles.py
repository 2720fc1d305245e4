"""Labels, rolling captions and markup that is not speech."""

import pytest

from harness.formats import Source
from harness.transcripts.errors import HarnessError


def vtt(*cues):
    """A cue lasts a second, or 10 ms if it starts with "!"."""
    content, now = "WEBVTT\n\n", 0
    for cue in cues:
        start, now = now, now + (0.01 if cue.startswith("!") else 1)
        content += f"00:{start:06.3f} --> 00:{now:06.3f}\n{cue.removeprefix('!')}\n\n"
    return content


@pytest.mark.parametrize(
    ("cues", "text", "speakers"),
    [
        (["Ann Lee: hello"], "hello", ["Ann Lee"]),
        (["Ann: hi", "Bob: go", "on"], "hi go on", ["Ann", "Bob", "Bob"]),
        (["ann's iPad: hi", "Lee, Bob (he/him): go"] * 2, "hi go hi go", None),
        (["Ann: hi\nBob: go"], "hi go", ["Ann", "Bob"]),
        (["SPEAKER 1: hi", "a", "b", "Speaker B: go"], "hi a b go", None),
        ([">> JOHN: hi", "a", "b", ">> go"], "hi a b go", None),
        (["张三：你好", "李四：再见"], "你好 再见", ["张三", "李四"]),
        (["Ann Lee: Note: bring milk"], "Note: bring milk", ["Ann Lee"]),
        (["Note: bring milk"], "Note: bring milk", [None]),
        (["Ann Lee: hi", "Note: bring milk"], "hi Note: bring milk", None),
        (["Step 1: go", "Step 2: stop"], "Step 1: go Step 2: stop", None),
        (["He said: go", "at 10:30"], "He said: go at 10:30", None),
        (["Ann Lee: hi", "He said: go"], "hi He said: go", None),
        (["<v Ann>I saw", "Star Wars: A New Hope"], "I saw Star Wars: A New Hope", None),
        (["He said: go", "She said: no"], "He said: go She said: no", None),
        (["他说：你好", "我回答：再见"], "他说：你好 我回答：再见", None),
        (["Lee, Ann (she/her): hi", "15551234567: go", "bob's iPad: on"], "hi go on", None),
        (["I saw", "Star Wars: A New Hope", "twice"], "I saw Star Wars: A New Hope twice", None),
    ],
)
def test_labels(read, cues, text, speakers):
    found = read("a.vtt", vtt(*cues))
    assert found.texts == [text]
    assert speakers is None or [each.speaker for each in found.segments[0]] == speakers


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["open the", "open the\ngate now"], "open the gate now"),
        (["open the", "!open the", "open the\ngate", "!gate", "gate\nnow"], "open the gate now"),
        (["no", "!no", "no\nno", "!no", "no\nway"], "no no way"),
        (["a", "a\nb", "a\nb\nc", "b\nc\nd"], "a b c d"),
        (["go<00:00.500><c> on</c>", "!go on", "! ", " \ngo<00:01.500><c> on</c>"], "go on go on"),
        (["No.", "No.", "No."], "No. No. No."),
        (
            ["Go.", "Why?", "No.", "No.\nI mean it", "Well", "Bye"],
            "Go. Why? No. No. I mean it Well Bye",
        ),
    ],
)
def test_rolling_captions_count_once(read, cues, text):
    assert read("a.vtt", vtt(*cues)).texts == [text]


@pytest.mark.parametrize(
    "content",
    [
        "[0.00s -> 1.50s]  go\n[1.50s -> 3.00s]  SPEAKER 1: on\n",
        "0.000000\t1.500000\tgo\n1.500000\t3.000000\ton\n",
        "Detected language: English\n[00:00.0 --> 00:01.5] go\n[00:01.5 --> 00:03.0] on\n",
        "[00:00 - 00:01.5]\ngo\n\n[00:01.5 - 00:03]\nSpeaker 2:\non\n",
        "0.0s - 1.5s : go\n1.5s - 3.0s : on\n",
        "0:00:00.000,0:00:01.500\ngo\n\n0:00:01.500,0:00:03.000\n>> on\n",
        "1\n00:00:00,000 --> 00:00:01,500\ngo\n\n2\n00:00:01,500 --> 00:00:03,000\non\n",
    ],
)
def test_timed_text_in_any_txt_file(write, both, content):
    path = write("out/a.txt", content)
    for found in both(path, write("copy/a.txt", content).parent):
        assert (found.texts, found.segments[0][1][1:3]) == (["go on"], (1.5, 3))


@pytest.mark.parametrize(
    "content",
    [
        '<?xml version="1.0"?>\n<tt><p begin="0s">go</p></tt>\n',
        "<html><body>go</body></html>",
        "{\\rtf1\\ansi go}\n",
        "{'text': 'go'}\n",
        "<result>\n<said>go</said>\n</result>\n",
        "Transcription(text='go', logprobs=None)\n",
        "['go on']\n",
        'results {\n  transcript: "go"\n}\n',
        "Traceback (most recent call last):\nRuntimeError\n",
        "0 46797 go on\n",
        "10 20 go\n20 35 on\n35 50 now\n",
        "Speaker 0    00:00:01    go on\n",
        "[Ann Lee] 10:01:02\ngo\n[Bob] 10:01:05\non\n",
        "[Script Info]\nTitle: go\n",
        "0:00\ngo on\n0:05\nnow\n",
        "Ann Lee  0:03\ngo on\n\nBob  0:09\nnow\n",
        "00:00:01 - 00:00:02 go\n00:00:02 - 00:00:03 on\n",
    ],
)
def test_unknown_markup_is_refused_with_the_flag(write, counts, content):
    for name, format in (("a.txt", "lines"), ("in/a.txt", "recording")):
        paths = [write(f"{side}/{name}", content) for side in "rh"]
        paths = [path.parent if format == "recording" else path for path in paths]
        with pytest.raises(HarnessError, match=f"--format {format}"):
            counts(*paths)
        assert counts(*(Source(path, format) for path in paths))[1:] == (0, 0, 0)
