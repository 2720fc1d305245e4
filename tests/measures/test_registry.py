import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.comparison.analysis import analyze
from harness.measures import MEASURES, select
from harness.scoring import batches
from harness.scoring.texts import ScoredTexts
from harness.transcripts.errors import HarnessError
from tests.measures.runs import make_runs

ALL = [name for name, measure in MEASURES.items() if not (measure.in_all or measure.costly)]
RATES = [name for name in ALL if MEASURES[name].ratio]
SAID = ["Call Acme Corp, on 555.", "", "The Haus Tür is not open?", "Acme Corp again."]
HEARD = ["call Acme Corps on 554.", "Acme Corp", "the Haustür is open?", "Acme Corp again."]
LISTS = {"keywords": "Acme Corp\n", "weights": "not 2.5\n"}


def test_select_expands_all_and_drops_repeats_and_wer():
    assert select(["ser", "wer", "cer", "ser"]) == ("ser", "cer")
    assert select(["rtfx", "all"]) == ("rtfx", *(name for name in ALL if name != "rtfx"))
    with pytest.raises(HarnessError, match="Did you mean 'keyword_recall'"):
        select(["keyword_recal"])


def test_directions():
    assert {name for name, measure in MEASURES.items() if measure.higher_is_better} == {
        "entity_accuracy",
        "wip",
        "keyword_recall",
        "keyword_precision",
        "punctuation_f1",
        "rtfx",
    }


@pytest.mark.parametrize("name", RATES)
def test_a_rate_pools_its_rows_whatever_the_type_of_number(name):
    (run,) = make_runs(SAID, HEARD, **LISTS)
    whole = analyze(run, ["all"]).measured[name]
    rows = [
        analyze(make_runs(said, heard, **LISTS)[0], [name]).measured[name].columns
        for said, heard in zip(SAID, HEARD, strict=True)
    ]
    assert np.array_equal(np.hstack(rows), whole.columns)
    totals = [sum(column) for column in whole.columns]
    assert float(Fraction(*whole.measure.ratio(*map(Fraction, totals)))) == whole.value
    top, bottom = whole.measure.ratio(*(np.array([total, 0]) for total in totals))
    assert (top[0] / bottom[0], bottom[1]) == (whole.value, 0)


def test_batches_change_nothing(monkeypatch):
    (run,) = make_runs(SAID * 5, HEARD * 5, **LISTS)
    whole = analyze(run, ["all"], diagnose=True)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 40)
    assert analyze(run, ["all"], diagnose=True) == whole


def test_only_what_needs_the_alignment_aligns_and_only_once(monkeypatch):
    (run,) = make_runs(SAID, HEARD)
    calls, alignments = [], ScoredTexts.traced
    monkeypatch.setattr(ScoredTexts, "traced", lambda self: calls.append(1) or alignments(self))
    analyze(run, ["cer", "mer", "wil", "wip", "ser", "rtfx", "keyword_recall", "weighted_wer"])
    assert not calls
    analyze(run, ["all"], diagnose=True)
    assert len(calls) == 1


def test_silence_leaves_rates_undefined():
    (run,) = make_runs(["", ""], ["", "hello"], **LISTS)
    defined = {name: v for name, v in analyze(run, ["all"]).values.items() if v is not None}
    assert defined == {"mer": 1, "ser": 0.5}


@settings(max_examples=60)
@given(
    st.lists(st.tuples(*[st.text("aA1 .,-?'é中ไß\u0301\u2028\t$<>", max_size=20)] * 2), max_size=4),
    st.sampled_from(["none", "basic", "standard", "verbatim"]),
    st.sampled_from(["en", "de", "zh", "th"]),
    st.sampled_from(["", r"\d+|$"]),
)
def test_any_text_gives_plain_json(pairs, normalizer, language, pattern):
    (run,) = make_runs(
        [said for said, _ in pairs],
        [heard for _, heard in pairs],
        normalizer=normalizer,
        language=language,
        keywords="a\na 1\n中\n",
        weights="a 0\n中 a 3",
        identifier_pattern=pattern,
    )
    analysis = analyze(run, ["all"], diagnose=True)
    for name in RATES:
        assert {len(column) for column in analysis.measured[name].columns} == {len(pairs)}
    tables = [row.to_dict() for each in analysis.measured.values() for row in each.table]
    data = [analysis.values, tables, analysis.diagnosis.to_dict()]
    assert json.loads(json.dumps(data, allow_nan=False)) == data


def test_importing_the_measures_loads_no_numpy():
    code = "import sys, harness.comparison.analysis, harness.diagnosis; "
    code += "sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
