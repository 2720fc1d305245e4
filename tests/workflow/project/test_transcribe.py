"""`run exec` and `runs.transcribe`, with real child processes."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import harness
from harness.workflow.transcribing.models import MAX_FAILURES_IN_A_ROW
from harness.workflow.transcribing.secrets import shown_command
from tests.audio import tones

SAID = {"a.wav": "red green", "b.wav": "blue", "c.wav": "pink grey"}
HEAR = [sys.executable, "-S", tones.__file__]
PRELUDE = f"""
import json, os, subprocess, sys, time
sys.path.append({str(Path(tones.__file__).parent)!r})
from tones import hear
path = sys.argv[-1]
name = os.path.basename(path)
broken = os.path.exists("broken")
print(name, file=open("calls", "a"), flush=True)
"""


def add_testset(rows, folder="data"):
    Path(folder).mkdir(exist_ok=True)
    (manifest := Path(folder, "ref.jsonl")).write_text("\n".join(map(json.dumps, rows)))
    harness.Project().testsets.add("t", manifest, language="en")


def with_audio(said):
    add_testset([{"audio_filepath": name, "text": text} for name, text in said.items()])
    for name, text in said.items():
        tones.write(Path("data", name), text)
    return harness.Project()


@pytest.fixture
def project(here):
    return with_audio(SAID)


def model(code, placeholder="{audio}"):
    Path("model.py").write_text(PRELUDE + code)
    return [sys.executable, "-S", "model.py", placeholder]


def calls():
    """Return the files that the model was started on since the last look."""
    names = Path("calls").read_text().split() if Path("calls").exists() else []
    Path("calls").unlink(missing_ok=True)
    return names


def heard(name="v1"):
    return harness.Project().runs.load(name, "t").outputs.texts


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return not state.strip() or state.strip().startswith("Z")


@pytest.mark.parametrize("parallel", [1, 3])
def test_the_output_its_times_and_the_command_are_stored(cli, project, here, parallel):
    line = f"run exec v1 --testset t --parallel {parallel} --json --"
    result = cli(line, *HEAR, "--api-key", "hunter2", "{audio}")
    run = project.runs.load("v1", "t")
    assert run.outputs.texts == list(SAID.values())
    assert 0 < max(run.outputs.fields["processing_time"]) < run.processing_time
    assert "tones.py --api-key" in result.data["meta"]["command"]
    assert b"hunter2" not in result.output.encode() + (here / "asr-harness.db").read_bytes()
    assert result.stderr == ""
    assert sorted(path.name for path in here.iterdir()) == ["asr-harness.db", "data"]


@pytest.mark.parametrize(
    "printed",
    [
        "red, green\n",
        "\ufeffred\r\ngreen\r\n",
        '{"text": "red green"}',
        "1\n00:00:00,000 --> 00:00:01,000\nred green\n",
        "[00:00:00.000 --> 00:00:01.000]  red green\n",
    ],
)
def test_stdout_is_read_like_a_file_of_one_recording(here, printed):
    project = with_audio({"a.wav": "red green"})
    command = model(f"sys.stdout.buffer.write({printed.encode()!r})")
    assert project.runs.exec("v1", "t", command).score.wer == 0


@pytest.mark.parametrize(
    "wrapper", [[*HEAR, "{audio}"], ["sh", "-c", f"{' '.join(HEAR)} {{audio}}"]]
)
def test_a_path_stays_one_harmless_argument(here, wrapper):
    names = ["a b.wav", 'it\'s "x".wav', "$(touch made).wav", "-rf.wav", "{audio};touch made.wav"]
    with_audio(dict.fromkeys(names, "red")).runs.exec("v1", "t", wrapper)
    assert heard() == ["red"] * len(names)
    assert not list(here.rglob("made*"))


def test_a_segment_is_cut_and_its_words_keep_the_recordings_times(here):
    pytest.importorskip("av")
    rows = [("green blue", 1, 2), ("pink", 3, 1)]
    add_testset(
        {"audio_filepath": "a.wav", "text": text, "offset": offset, "duration": duration}
        for text, offset, duration in rows
    )
    tones.write("data/a.wav", "red green blue pink grey")
    segment = "{'start': 0.25, 'end': 1, 'text': hear(path)}"
    command = model(f"print(json.dumps({{'text': hear(path), 'segments': [{segment}]}}))")
    harness.Project().runs.exec("v1", "t", command)
    outputs = harness.Project().runs.load("v1", "t").outputs
    assert outputs.texts == ["green blue", "pink"]
    assert [each[0].start for each in outputs.segments] == [1.25, 3.25]


def test_whole_files_need_no_decoder(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert project.runs.exec("v1", "t", [*HEAR, "{audio}"]).score.wer == 0


def test_missing_audio_is_refused_before_anything_runs(cli, project, here):
    command = model("print(hear(path))")
    (here / "data").rename(here / "moved")
    assert "--audio-root" in cli("run exec v1 --testset t --", *command, code=2).stderr
    (here / "moved" / "c.wav").rename(here / "c.wav")
    message = cli("run exec v1 --testset t --audio-root moved --", *command, code=2).stderr
    assert "1 of 3" in message and "c.wav" in message and calls() == []
    (here / "c.wav").rename(here / "moved" / "c.wav")
    cli("run exec v1 --testset t --audio-root moved --", *command)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--", "true"], "needs either {audio} or {manifest}"),
        (["--", "true", "{audio}", "{manifest}"], "needs either"),
        (["--", "no-such-program", "{audio}"], "no program"),
        (["--timeout", "0", "--", "true", "{audio}"], "above 0"),
    ],
)
def test_a_command_that_cannot_work_is_refused(cli, project, words, message):
    assert message in cli("run exec v1 --testset t", *words, code=2).stderr


def test_a_failure_stores_nothing_and_the_same_command_goes_on(cli, project, here):
    command = model("if broken and name == 'b.wav': sys.exit('out of memory')\nprint(hear(path))")
    (here / "broken").touch()
    message = cli("run exec v1 --testset t --", *command, code=2).stderr
    assert "'b.wav': exit code 1, stderr 'out of memory'" in message
    assert project.runs.list() == [] and calls() == list(SAID)
    (here / "broken").unlink()
    cli("run exec v1 --testset t --", *command)
    assert calls() == ["b.wav"] and heard() == list(SAID.values())


@pytest.mark.parametrize("change", ["command", "audio"])
def test_finished_work_holds_only_for_its_command_and_audio(project, here, change):
    command = model("assert not (broken and name == 'c.wav')\nprint(hear(path))")
    (here / "broken").touch()
    with pytest.raises(harness.HarnessError):
        project.runs.exec("v1", "t", command)
    (here / "broken").unlink()
    calls()
    if change == "command":
        command.insert(-1, "--beam=5")
    else:
        tones.write("data/a.wav", "gold")
    project.runs.exec("v1", "t", command)
    assert calls() == (list(SAID) if change == "command" else ["a.wav", "c.wav"])


def test_a_broken_command_is_not_tried_on_every_clip(here):
    names = [f"{n}.wav" for n in range(4 * MAX_FAILURES_IN_A_ROW)]
    add_testset({"audio_filepath": name, "text": "red"} for name in names)
    for name in names:
        Path("data", name).touch()
    with pytest.raises(harness.HarnessError, match="25 of 100 utterances failed, and 75 more"):
        harness.Project().runs.exec("v1", "t", ["false", "{audio}"])


HANG = """
if broken and name == "c.wav":
    child = subprocess.Popen(["sleep", "100"])
    print(os.getpid(), child.pid, file=open("pids", "w"), flush=True)
    time.sleep(100)
print(hear(path))
"""


def test_a_time_out_is_a_failure_and_leaves_no_child(cli, here):
    project = with_audio({"c.wav": "red"})
    (here / "broken").touch()
    message = cli("run exec v1 --testset t --timeout 2 --", *model(HANG), code=2).stderr
    assert "'c.wav': timed out after 2 s" in message and project.runs.list() == []
    until(lambda: all(map(has_ended, (here / "pids").read_text().split())))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_finished_work_survives_a_signal_and_no_child_does(cli, project, here, ending):
    command, pids, temporary = model(HANG), here / "pids", here / "tmp"
    (here / "broken").touch()
    temporary.mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "harness", "run", "exec", "v1", "--testset", "t", "--", *command],
        env=os.environ | {"TMPDIR": str(temporary)},
        # A test run in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        until(lambda: pids.exists() and pids.read_text())
        process.send_signal(ending)
    until(lambda: all(map(has_ended, pids.read_text().split())) and not os.listdir(temporary))  # noqa: PTH208
    assert process.returncode and project.runs.list() == [] and calls() == list(SAID)
    (here / "broken").unlink()
    cli("run exec v1 --testset t --", *command)
    assert calls() == ["c.wav"] and heard() == list(SAID.values())


def table(row, header=""):
    code = f"""
{header and f"print({header!r})"}
for row in map(json.loads, open(path)):
    print(row["id"], file=open("calls", "a"), flush=True)
    if broken and row["id"] == "c.wav":
        sys.exit("out of memory")
    text = hear(row["audio_filepath"])
    print({row}, flush=True)
"""
    return model(code, "{manifest}")


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("json.dumps({'id': row['id'], 'text': text})", ""),
        ("json.dumps(row | {'pred_text': text})", ""),
        ("json.dumps({'audio_filepath': row['audio_filepath'], 'text': text})", ""),
        ("row['id'] + ',' + text", "id,text"),
        ("row['id'], text", ""),
    ],
)
def test_a_manifest_runs_once_and_goes_on_after_a_failure(project, here, row, header):
    command = table(row, header)
    (here / "broken").touch()
    with pytest.raises(harness.HarnessError, match="out of memory"):
        project.runs.exec("v1", "t", command)
    assert calls() == ["manifest.jsonl", *SAID]
    (here / "broken").unlink()
    project.runs.exec("v1", "t", command)
    assert calls() == ["manifest.jsonl", "c.wav"] and heard() == list(SAID.values())


def test_a_row_that_a_manifest_command_leaves_out_is_a_failure(project):
    command = table("'' if row['id'] == 'b.wav' else json.dumps({'id': row['id'], 'text': text})")
    with pytest.raises(harness.HarnessError, match=r"'b\.wav': the command printed no row"):
        project.runs.exec("v1", "t", command)


def test_a_function_transcribes(project):
    assert project.runs.transcribe("v1", "t", tones.hear).score.wer == 0
    with pytest.raises(harness.HarnessError, match="already has a run"):
        project.runs.transcribe("v1", "t", pytest.fail)
    with pytest.raises(harness.HarnessError, match="returned NoneType"):
        project.runs.transcribe("v2", "t", lambda path: None)


def test_a_named_function_goes_on_after_its_failure(project):
    with pytest.raises(KeyError):
        project.runs.transcribe("v1", "t", lambda p: {"a": "red"}[Path(p).stem], resume="beam 5")
    project.runs.transcribe("v1", "t", lambda path: "later", resume="beam 5")
    assert heard() == ["red", "later", "later"]


def test_numbers_that_the_model_prints_are_measures(project):
    command = table("json.dumps({'id': row['id'], 'text': text, 'cost': len(text)})")
    record = project.runs.exec("v1", "t", command, measures=["cost:sum"])
    assert record.score.measures["cost:sum"] == sum(map(len, SAID.values()))


@pytest.mark.parametrize(
    "line",
    [
        "x --key S3CRET",
        "x -token S3CRET",
        "x --azure-key='a S3CRET'",
        'x --password "it\'s S3CRET"',
        "env DEEPGRAM_KEY=S3CRET x",
        "sh -c 'KEY=S3CRET x'",
        "curl -u bob:S3CRET x",
        "curl -H 'Authorization: Token S3CRET' x",
        "x https://example.org/v1?api_key=S3CRET&beam=1",
        "x hf_S3CRETabcdefghijklmnopqrstuvwxyzab",
    ],
)
def test_a_commands_secret_is_masked(line):
    shown = shown_command(shlex.split(line))
    assert "S3CRET" not in shown and "***" in shown


def test_other_arguments_stay():
    line = "x --max-tokens 5 --tokenizer bpe --key-file a.json --no-auth --keywords k.txt"
    assert shown_command(line.split()) == line


def test_a_failure_does_not_repeat_a_secret(cli, project):
    command = model("sys.exit(f'{sys.argv[2]} is not valid')")
    command[-1:] = ["--key", "S3CRET", "{audio}"]
    assert "'*** is not valid'" in cli("run exec v1 --testset t --", *command, code=2).stderr
