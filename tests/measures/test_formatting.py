import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.measures.runs import distinct_words, measured, sums, value


@pytest.mark.parametrize(
    ("said", "heard", "correct_reference_output"),
    [
        ("Hello, world.", "Hello world.", (1, 2, 1)),
        ("Is it? Yes.", "Is it. Yes.", (1, 2, 2)),
        ("Red, green blue", "Red green, blue", (0, 1, 1)),
        ("Call Anna, please.", "Call Hannah, please.", (2, 2, 2)),
        ("It rose 20%.", "It rose twenty per cent.", (1, 1, 1)),
        ("We go home now.", "We go home.", (1, 1, 1)),
        ("We left, you know, early.", "We left early.", (1, 2, 1)),
        (
            "Mr. Li paid 1,000.50 at 10:30 in the U.S.",
            "Mr Li paid 1000 at 1030 in the US.",
            (1, 1, 1),
        ),
        ('He said "stop!" (twice).', "He said stop! twice.", (2, 2, 2)),
        ("Wait... what?!", "Wait… what?", (2, 3, 2)),
        ("It ended. [noise]. Next.", "It ended. Next.", (2, 2, 2)),
        ("Quoi ? Non !", "Quoi? Non.", (1, 2, 2)),
        ("rope,nails; glue", "rope, nails, glue", (1, 2, 2)),
        ("你好，世界。好吗？", "你好,世届好吗？", (2, 3, 2)),
        ("هل أنت بخير؟", "هل أنت بخير?", (1, 1, 1)),
        ("वह घर गया।", "वह घर गया", (0, 1, 0)),
        ("Hello, world.", "", (0, 0, 0)),
    ],
)
def test_marks(said, heard, correct_reference_output):
    assert sums("punctuation_f1", said, heard)[:3] == correct_reference_output


def test_f1_pools_the_marks_and_tables_each():
    result = measured("punctuation_f1", "Yes, sir, I do. Why?", "Yes, sir I do. Why.")
    assert result.value == 2 * 2 / (4 + 3)
    assert [(row.mark, row.precision, row.recall) for row in result.table] == [
        (".", 1 / 2, 1),
        (",", 1, 1 / 2),
        ("?", None, 0),
    ]
    assert value("punctuation_f1", "Yes, sir.", "yes sir") == 0
    assert value("punctuation_f1", "yes sir", "Yes, sir.") is None


@pytest.mark.parametrize("normalizer", ["standard", "basic", "none"])
@pytest.mark.parametrize(
    ("said", "heard", "expected"),
    [
        ("Anna met NASA staff.", "anna met Nasa staff", 2 / 4),
        ("Anna met 20 Danes", "hannah met 20 danes", 1 / 2),
        ("I’m in İzmir", "I'm in izmir", 1 / 3),
        ("die Straße", "die Strasse", 0),
        ("Привет, мир", "привет мир", 1 / 2),
        ("你好", "你好", None),
    ],
)
def test_case_is_judged_on_the_right_words(normalizer, said, heard, expected):
    assert value("case_error_rate", said, heard, normalizer=normalizer) == expected


STYLE = st.tuples(st.booleans(), st.sampled_from(["", "", ",", ".", "?"]))


@given(st.lists(st.tuples(STYLE, STYLE), min_size=1, max_size=10))
def test_against_the_styles_that_were_applied(styles):
    said, heard = (
        " ".join(
            (word.title() if capital else word) + mark
            for word, (capital, mark) in zip(distinct_words(len(side)), side, strict=True)
        )
        for side in zip(*styles, strict=True)
    )
    assert sums("punctuation_f1", said, heard) == (
        sum(a[1] == b[1] != "" for a, b in styles),
        sum(a[1] != "" for a, _ in styles),
        sum(b[1] != "" for _, b in styles),
        sum(a[0] != b[0] for a, b in styles),
        len(styles),
    )
