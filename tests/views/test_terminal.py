from harness.comparison.analysis import analyze
from harness.diagnosis import audit, diagnose_change
from harness.views.terminal.analysis import show_change, show_diagnosis, show_tables
from harness.views.terminal.audit import show_audit
from harness.views.terminal.screen import width
from tests.measures.runs import distinct_words, make_runs

LONG = " ".join(distinct_words(60))
SAID = ["Take warfarin, now.", LONG, "", "我们今天去北京" * 12, LONG]
HEARD = [
    "Take warfare now.",
    LONG[:40],
    "\x1b[2J" * 30,
    "他们明天来上海" * 12,
    LONG.replace("w", "x"),
]


def printed(capsys):
    lines = capsys.readouterr().out.splitlines()
    assert max(map(width, lines)) <= 100
    assert all(line.isprintable() for line in lines)
    return [" ".join(line.split()) for line in lines]


def test_tables_are_shown_once(capsys):
    (run,) = make_runs(SAID, HEARD, keywords="warfarin")
    show_tables(analyze(run, ["all"]))
    lines = printed(capsys)
    assert lines.count("warfarin 1 0 0 warfare (1)") == 1
    assert lines.count(", 1 0 0 undefined 0.0% 0.0%") == 1
    show_tables(analyze(run, ["cer", "case_error_rate"], diagnose=True))
    assert capsys.readouterr().out == ""


def test_diagnosis_and_change(capsys):
    old, new = make_runs(SAID, SAID, HEARD, keywords="warfarin,", normalizer="none")
    before, after = analyze(old, diagnose=True), analyze(new, diagnose=True)
    show_diagnosis(after.diagnosis)
    assert any(line.startswith("Truncated ending 1 ") for line in printed(capsys))
    show_change(diagnose_change(old, before.diagnosis, new, after.diagnosis))
    lines = printed(capsys)
    assert "warfarin, -> warfare 0 1 +1 u0" in lines
    assert "5 utterances got worse" in lines
    show_change(diagnose_change(old, before.diagnosis, old, before.diagnosis))
    assert "Every utterance has as many errors as before." in printed(capsys)


def test_audit(capsys):
    runs = make_runs(SAID, HEARD, HEARD, SAID)
    show_audit(audit(runs[0].references, runs[0].settings, runs))
    lines = printed(capsys)
    assert "reference take [warfarin] now" in lines
    assert "runs take [warfare] now" in lines
    assert "1 reference with no word that is scored" in lines
