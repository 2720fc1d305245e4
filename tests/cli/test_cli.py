"""The command line as its user meets it."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from tqdm import tqdm
from wcwidth import wcswidth

import harness.workflow.scores
from harness.scoring import batches, progress
from harness.views import show_notes
from tests.examples import texts, write_jsonl

HOSTILE = "<b>*x*</b> | [a](b) \x1b[31m\x00 @all"


@pytest.fixture
def files(here):
    write_jsonl("ref.jsonl", texts([0] * 12), speaker=[f"s{n % 6}" for n in range(12)])
    for name, errors in {"v1": [2] * 12, "v2": [3] * 12, "v3": [0, 4, 1] + [2] * 9}.items():
        write_jsonl(f"{name}.jsonl", texts(errors))


@pytest.fixture
def stored(files, cli):
    cli("testset add calls ref.jsonl")
    for model in ("v1", "v2", "v3"):
        cli(f"run add {model} {model}.jsonl --testset calls --meta commit=4f2a --notes =1+1")
    cli("baseline set v1 --reason released")


def test_score_shows_counts_and_signature(files, cli):
    result = cli("score ref.jsonl v1.jsonl")
    assert "20.00%  S=24 D=0 I=0 N=120" in result.stdout
    assert "standard:" in result.stdout
    assert "12 rows" in result.stderr
    assert [each["wer"] for each in cli("score ref.jsonl v1.jsonl v2.jsonl --json").data] == [
        0.2,
        0.3,
    ]


def test_every_line_counts(here, cli):
    Path("ref.txt").write_text("go on now\n\nx\n")
    Path("hyp.txt").write_text("go on now\nhello\n\n")
    score = cli("score ref.txt hyp.txt --json").data
    assert [score[key] for key in ("utterances", "deletions", "insertions")] == [3, 1, 1]


def test_alignments_line_up_worst_first(here, cli):
    write_jsonl("ref.jsonl", {"mild": "go on", "bad": "我们 [noise] go 去 home"})
    write_jsonl("hyp.jsonl", {"mild": "go in", "bad": "we [/noise] go 图书馆 home now"})
    lines = cli("score ref.jsonl hyp.jsonl --align --normalizer none").stdout.splitlines()
    said, heard = (next(line for line in lines if line.startswith(x)) for x in ("REF", "HYP"))
    assert "[noise]" in said and "[/noise]" in heard
    assert wcswidth(said.partition("home")[0]) == wcswidth(heard.partition("home")[0])


def test_normalize_is_one_line_in_one_line_out(cli):
    assert cli("normalize", input="Go, ON!\n\nA\u2028cat\n").stdout == "go on\n\na cat\n"
    assert "rule" in cli("normalize --explain", input="We're off\n").stdout


@pytest.mark.parametrize(("model", "code"), [("v2", 1), ("v3", 3)])
def test_files_and_database_give_one_answer(stored, cli, model, code):
    from_database = cli(f"gate {model} --baseline v1 --json", code=code).data
    Path("asr-harness.db").unlink()
    line = f"{model}.jsonl --baseline v1.jsonl --reference ref.jsonl"
    from_files = cli(f"gate {line} --json", code=code).data
    keys = "verdict", "baseline", "candidate", "delta", "interval", "p_value", "unit", "slices"
    assert [from_files["testsets"][0][k] for k in keys] == [
        from_database["testsets"][0][k] for k in keys
    ]
    for command in ("compare", "report --out r.html"):
        assert cli(f"{command} {line}").stdout.startswith(from_files["verdict"].upper())
    assert not Path("asr-harness.db").exists()


@pytest.mark.parametrize(
    "line",
    [
        "testset list",
        "testset show calls",
        "testset audit calls",
        "testset update calls --normalizer basic --measure cer",
        "testset remove calls --yes",
        "run list --measure all",
        "run show v2 --measure all --align",
        "run remove v2 --yes",
        "baseline set v2",
        "baseline show",
        "history",
        "history --leaderboard",
        "compare v2 --measure all --sensitivity",
        "report --out r.html",
        "report v1 --out r.html",
        "db check",
        "db rescore",
        "db copy other.db",
    ],
)
@pytest.mark.parametrize("flag", ["", "--json"])
def test_every_command_prints_its_result(stored, cli, line, flag):
    result = cli(f"{line} {flag}")
    assert result.data if flag else result.stdout.strip()


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("score nothing.jsonl v1.jsonl", "nothing.jsonl"),
        ("score ref.jsonl ref.jsonl", "ref.jsonl"),
        ("score ref.jsonl v1.jsonl --missing skip", "empty"),
        ("score ref.jsonl v1.jsonl --measure cre", "cer"),
        ("score ref.jsonl v1.jsonl --keywords empty.txt", "empty.txt"),
        ("testset add calls v1.jsonl", "calls"),
        ("testset add ' ' ref.jsonl", "name"),
        ("testset update calls --language english", "english"),
        ("testset remove calls", "--yes"),
        ("run add v4 short.jsonl --testset calls", "--missing empty"),
        ("run add v4 ref.jsonl --testset calls", "ref.jsonl"),
        ("run add v4 v1.jsonl --testset cals", "calls"),
        ("run add v4 v1.jsonl --testset calls --meta commit", "KEY=VALUE"),
        ("run add v4 v1.jsonl --testset calls --time soon", "--time"),
        ("run add v4 v1.jsonl --testset calls --processing-time nan", "seconds"),
        ("run add v4 v1.jsonl --testset calls --db typo.db", "typo.db"),
        ("run remove v1", "--yes"),
        ("history --db typo.db", "typo.db"),
        ("gate v2 --normalizer none", "--reference"),
        ("gate v2.jsonl --reference ref.jsonl", "--baseline"),
        ("gate v2 --policy none.toml", "none.toml"),
        ("gate v2 --junit asr-harness.db", "overwrite"),
        ("gate v2 --junit a.xml --markdown a.xml", "overwrite"),
        ("report v2 --out ref.jsonl", "ref.jsonl"),
        ("report v2 --out no/such/folder.html", "folder"),
        ("report v2.jsonl --baseline v1.jsonl --reference ref.jsonl --out v1.jsonl", "overwrite"),
        ("export testset calls --out ref.jsonl", "ref.jsonl"),
        ("export testset calls --out asr-harness.db --overwrite", "overwrite"),
        ("db copy asr-harness.db", "itself"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(stored, cli, here, line, named):
    write_jsonl("short.jsonl", texts([0] * 5))
    Path("empty.txt").touch()
    before = {path: path.read_bytes() for path in here.iterdir()}
    result = cli(line, code=2)
    assert named in result.stderr.partition("error: ")[2]
    assert not result.stdout.strip()
    assert {path: path.read_bytes() for path in here.iterdir()} == before


def test_the_database_is_chosen_by_flag_then_variable(files, cli, monkeypatch):
    monkeypatch.setenv("ASR_HARNESS_DB", "variable.db")
    cli("testset add a ref.jsonl")
    cli("testset add b ref.jsonl --db 'odd?name#%41.db'")
    cli("--db 'odd?name#%41.db' testset add c ref.jsonl")
    assert sorted(path.name for path in Path().glob("*.db")) == ["odd?name#%41.db", "variable.db"]
    assert [each["name"] for each in cli("testset list --json").data] == ["a"]


def test_remove_says_what_goes_with_it(stored, cli):
    assert "baseline of calls" in cli("run remove v1", input="n\n", code=2).stderr
    assert "3 runs ('v1', 'v2', 'v3')" in cli("testset remove calls", input="y\n").stderr
    assert cli("run list --json").data == []


def test_history_as_csv_holds_no_formula(stored, cli):
    rows = list(csv.DictReader(io.StringIO(cli("history --csv").stdout)))
    assert [(row["model"], row["wer"]) for row in rows[:2]] == [("v1", "0.2"), ("v2", "0.3")]
    assert (rows[0]["notes"], rows[0]["meta"]) == ("'=1+1", "commit=4f2a")
    assert "average_wer" in cli("history --leaderboard --csv").stdout


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "trn"])
def test_an_export_scores_the_same(stored, cli, suffix):
    cli(f"export testset calls --out a.{suffix}")
    cli(f"export run v2 --testset calls --out b.{suffix}")
    assert cli(f"score a.{suffix} b.{suffix} --json").data["substitutions"] == 36
    if suffix != "trn":
        results = cli(f"export results v2 --testset calls --format {suffix}").stdout
        assert cli("score - --json", input=results).data["substitutions"] == 36


@pytest.fixture
def hostile(here, cli):
    ids = {f"{HOSTILE}{n}": f"go {HOSTILE}" for n in range(12)}
    write_jsonl("ref.jsonl", ids, speaker=[f"{HOSTILE}{n}" for n in range(12)])
    write_jsonl("v1.jsonl", ids)
    write_jsonl("v2.jsonl", dict.fromkeys(ids, "\x9b\x07 no"))
    cli("testset add '<i>|_a_' ref.jsonl --normalizer none")
    for model in ("v1", "v2"):
        cli(f"run add {model} {model}.jsonl --testset '<i>|_a_' --notes", HOSTILE)
    cli("baseline set v1 --reason", HOSTILE)


@pytest.mark.parametrize(
    "line",
    [
        "score ref.jsonl v2.jsonl --align --normalizer none",
        "normalize v2.jsonl --normalizer none",
        "compare v2",
        "compare v2 --json",
        "run show v2 --align",
        "baseline show",
        "history --csv",
    ],
)
def test_control_characters_never_reach_the_terminal(hostile, cli, line):
    assert all(each.isprintable() for each in cli(line).output.splitlines())


def test_junit_and_markdown_keep_text_as_text(hostile, cli):
    cli("gate v2 --junit gate.xml --markdown gate.md", code=1)
    suite = ElementTree.parse("gate.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
    assert suite.find("testcase").get("name") == "<i>|_a_"
    html = MarkdownIt("commonmark").enable("table").render(Path("gate.md").read_text("utf-8"))
    assert "<td>&lt;i&gt;|_a_</td>" in html
    assert not any(markup in html for markup in ("<b>", "<i>", "<em>", "<a ", "@all", "\x1b"))


def test_an_inconclusive_gate_fails_in_junit_too(stored, cli):
    cli("gate v3 --junit gate.xml", code=3)
    assert ElementTree.parse("gate.xml").find(".//failure").get("type") == "inconclusive"
    cli("gate v1 --baseline v2 --junit gate.xml")
    assert ElementTree.parse("gate.xml").find(".//failure") is None


def test_an_unexpected_failure_exits_2(files, cli, monkeypatch):
    monkeypatch.setattr(harness.workflow.scores, "score_runs", None)
    with pytest.raises(AssertionError, match="error: unexpected"):
        cli("gate v2.jsonl --baseline v1.jsonl --reference ref.jsonl", code=2)


def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(stored):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "harness", "gate", "v3"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (3, b"")


def test_the_locale_does_not_matter(here):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "harness", "normalize", "--language", "de"]
    printed = subprocess.check_output(command, input="Bär 我\n".encode(), env=ascii_only)
    assert printed.decode().strip() == "bär 我"


def test_the_demo_keeps_to_its_own_folder(cli, here, monkeypatch):
    monkeypatch.setenv("ASR_HARNESS_DB", "mine.db")
    printed = cli("demo").stdout
    assert "$ asr-harness gate" in printed and "REGRESSED" in printed
    assert cli("demo --json").data["folder"] == "asr-harness-demo-2"
    assert sorted(path.name for path in here.iterdir()) == [
        "asr-harness-demo",
        "asr-harness-demo-2",
    ]
    assert not list(here.rglob("mine.db"))
    assert "regressed" in Path("asr-harness-demo/report.html").read_text("utf-8")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_more_processes_give_the_same_counts(here, cli, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 300)
    errors = [n * n % 11 % 10 for n in range(100)]
    cli("testset add calls", write_jsonl("ref.jsonl", texts([0] * 100)))
    for jobs in (1, 3):
        cli(
            f"run add v{jobs} --testset calls --jobs {jobs}",
            write_jsonl("hyp.jsonl", texts(errors)),
        )
        assert harness.Project().runs.load(f"v{jobs}", "calls").tally.errors == errors


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_more_processes_keep_the_order_of_lines(here, cli, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 50)
    Path("lines.txt").write_text("".join(f"Up {n}%.\n" for n in range(100)), "utf-8")
    lines = cli("normalize lines.txt --jobs 3 --json").data["lines"]
    assert [line["normalized"] for line in lines] == [f"up {n} percent" for n in range(100)]


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_shows_on_a_terminal_only(monkeypatch, capsys, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with show_notes():
        assert isinstance(progress.track(range(100), "scoring"), tqdm) == terminal


def test_a_second_policy_does_not_replace_the_first(stored, cli):
    Path("a.toml").write_text('max_wer = "1%"')
    Path("b.toml").write_text("")
    result = cli("gate v1 --baseline v1 --policy a.toml --policy=b.toml", code=2)
    assert "--policy takes one value" in result.stderr


def test_each_side_has_its_own_encoding(cli):
    for encoding in ("utf-8", "cp1252", "utf-16"):
        Path(f"{encoding}.txt").write_text("open a café\n", encoding)
    for line in (
        "utf-8.txt cp1252.txt --hyp-encoding cp1252",
        "cp1252.txt utf-16.txt --encoding cp1252 --hyp-encoding utf-16",
    ):
        assert cli(f"score {line} --json").data["wer"] == 0
    assert "--hyp-encoding" in cli("score utf-8.txt cp1252.txt", code=2).stderr
    result = cli("score utf-8.txt cp1252.txt --encoding cp1252", code=2)
    assert "utf-8.txt: is UTF-8" in result.stderr


def test_times_come_from_metadata_and_never_from_the_references(cli):
    write_jsonl("ref.jsonl", texts([0] * 3), duration=[10, 10, 80], processing_time=[9, 9, 9])
    write_jsonl("out.jsonl", texts([1] * 3))
    write_jsonl("part.jsonl", texts([1] * 2))
    Path("times.csv").write_text("id,processing_time\nu0,1\nu1,1\nu2,2\n")
    for line, speed in {
        "out.jsonl --metadata times.csv": 25,
        "out.jsonl": None,
        "out.jsonl --processing-time 2": 50,
        "part.jsonl --processing-time 2 --missing empty": None,
    }.items():
        assert (
            cli(f"score ref.jsonl {line} --measure rtfx --json").data["measures"]["rtfx"] == speed
        )
