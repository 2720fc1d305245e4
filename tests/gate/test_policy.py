from fractions import Fraction
from pathlib import Path

import pytest

from harness import HarnessError
from harness.gate.policy import Amount, Rules
from harness.workflow.policy import load_policy
from tests.examples import texts, write_jsonl

pytestmark = pytest.mark.usefixtures("here")


def load(text, name="policy.toml"):
    Path(name).write_text(text, "utf-8")
    return load_policy(name)


def test_overrides_inherit_from_the_top():
    policy = load("""
        margin = ["5%", "0.2 points"]
        pinned = "v1"
        measures.cer = true
        measures.rtfx.min = 20
        [testsets.noisy]
        tolerance = "3% relative"
        pinned = false
        measures = { rtfx = false, ser.max = "40%" }
    """)
    noisy, other = policy.rules("noisy"), policy.rules("other")
    assert noisy.margin == other.margin == Amount(Fraction(5, 100), Fraction(2, 1000))
    assert (noisy.tolerance, other.tolerance) == (Amount(Fraction(3, 100)), Rules().tolerance)
    assert (list(noisy.measures), list(other.measures)) == (["cer", "ser"], ["cer", "rtfx"])
    assert (noisy.pinned, other.pinned) == (None, "v1")


def test_pyproject_is_the_default_source():
    assert load_policy(None).default == Rules()
    Path("pyproject.toml").write_text("[tool.other]\nx = 1\n")
    assert load_policy(None).default == Rules()
    with pytest.raises(HarnessError, match=r"no \[tool.asr-harness\]"):
        load_policy("pyproject.toml")
    Path("pyproject.toml").write_text("[tool.asr-harness]\nmax_wer = 0.1\n")
    assert load_policy(None).default.max_wer == Fraction(1, 10)
    assert load("\ufeffsignificance = 0.01\r\n").default == Rules(significance=0.01)


@pytest.mark.parametrize(
    "header",
    [
        *("tool.asr_harness", "tool.asr-harnes", "tool.ASRHarness", "tool.asr.harness"),
        *("tool.harness", "tools.asr-harness", "asr-harness", '"tool.asr-harness"'),
    ],
)
def test_a_misspelt_table_is_not_ignored(header):
    Path("pyproject.toml").write_text(f"[tool.ruff]\n[{header}]\nmax_wer = 0.1\n")
    with pytest.raises(HarnessError, match=r"rename .* to \[tool.asr-harness\]"):
        load_policy(None)


@pytest.mark.parametrize("text", ["", "# max_wer = 0.1\n", "[tool.asr-harness]\n"])
def test_an_empty_policy_is_refused(text):
    with pytest.raises(HarnessError, match="empty"):
        load(text)


def test_the_nearest_policy_above_applies(here, cli, monkeypatch):
    (here / "a" / "b").mkdir(parents=True)
    monkeypatch.chdir(here / "a" / "b")
    for name, errors in ("ref", 0), ("old", 3), ("new", 2):
        write_jsonl(f"{name}.jsonl", texts([errors] * 8))
    line = "gate new.jsonl --baseline old.jsonl --reference ref.jsonl --json"
    assert cli(line).data["policy"] is None
    (here / "pyproject.toml").write_text("[tool.asr-harness]\nmax_wer = 0.1\n")
    (here / "a" / "pyproject.toml").write_text("[project]\nname = 'asr-harness'\n")
    assert cli(line, code=1).data["policy"] == str(here / "pyproject.toml")
    assert load_policy(None).locate("v1.jsonl") == here / "v1.jsonl"
    (here / "a" / "pyproject.toml").write_text("[tool.asr-harness]\nmax_wer = 0.5\n")
    assert cli(line).data["policy"] == str(here / "a" / "pyproject.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tolerence = '1%'", "line 2, tolerence: .*Did you mean 'tolerance'"),
        ("margin = '1%'\n[testsets.a]\nmargin = 0.5", "line 4, testsets.a.margin: 0.5 has no unit"),
        ("max_wer = 15", 'such as "15%"'),
        ("max_wer = nan", "a number"),
        ("significance = 5", "level"),
        ("margin = '-1%'", "no unit"),
        ("margin = []", "no unit"),
        ("inconclusive = 'ignore'", "'pass', 'inconclusive', 'fail'"),
        ("allow_copy = 'no'", "true or false"),
        ("slices = [1]", "a name"),
        ("[testsets.a]\nreference = 'r.txt'", "needs baseline and candidate"),
        ("reference = 'r.txt'", "no key 'reference'"),
        ("measures.'cost:sum' = true", "plain limit"),
        ("measures.keyword_recal = true", "Did you mean 'keyword_recall'"),
        ("measures.rtfx = true", "plain limit"),
        ("measures.rtfx.max = 3", "no key 'max'"),
        ("failures.empty_output = -1", "a count"),
        ("testsets = 3", "a table"),
        ("[testsets.a.testsets]", "no key 'testsets'"),
        ("margin = ", "not valid TOML.*line 2"),
    ],
)
def test_what_is_not_understood_is_refused(text, message):
    with pytest.raises(HarnessError, match=f"policy.toml.*{message}"):
        load(f"# A comment on the margin\n{text}\n")


def test_a_policy_describes_test_sets_from_its_own_folder():
    Path("ci").mkdir()
    files = 'reference = "ref.txt"\nbaseline = "old.txt"\ncandidate = "../new.txt"\n'
    policy = load(f'[testsets.a]\n{files}language = "de"\nmax_wer = 0.2\n[testsets.b]', "ci/p.toml")
    assert list(policy.files) == ["a"] and policy.rules("a").max_wer == Fraction(1, 5)
    assert policy.files["a"].candidate == Path("ci/../new.txt")
    assert policy.files["a"].scoring == {"language": "de"}
