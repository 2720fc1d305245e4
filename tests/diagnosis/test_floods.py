import pytest

from harness.comparison.analysis import analyze
from harness.diagnosis.floods import flooded_rows
from tests.measures.runs import distinct_words, make_runs

SHORT, LONG = " ".join(distinct_words(8)), " ".join(distinct_words(2000))


@pytest.mark.parametrize(
    ("said", "heard", "flooded"),
    [
        (SHORT, SHORT + " um" * 20, True),
        (SHORT, SHORT + " " + "[noise]" * 20, True),
        (LONG, "um " * 20 + LONG, True),
        ("", "[music] " * 6, True),
        (SHORT, f"um {SHORT} uh um", False),
        (SHORT + " um" * 20, SHORT + " uh" * 20, False),
        (LONG, LONG.replace("bo ", "bo um "), False),
    ],
)
def test_a_flood_goes_far_beyond_the_reference(said, heard, flooded):
    [run] = make_runs([SHORT, said], [SHORT, heard])
    assert run.score().errors == 0
    assert flooded_rows(run) == [1] * flooded
    assert analyze(run, diagnose=True).diagnosis.failures["dropped_tokens"].utterances == flooded
