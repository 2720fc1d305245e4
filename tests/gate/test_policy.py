from fractions import Fraction
from pathlib import Path

import pytest

from harness import HarnessError
from harness.gate.policy import Amount, Rules
from harness.workflow.policy import load_policy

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


def test_a_misspelt_table_is_not_ignored():
    Path("pyproject.toml").write_text("[tool.asr_harness]\nmax_wer = 0.1\n")
    with pytest.raises(HarnessError, match=r"\[tool.asr-harness\]"):
        load_policy(None)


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
        ("slices = [1]", "a name"),
        ("measures.recall = true", "Did you mean 'keyword_recall'"),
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
