from harness import views
from harness.comparison.analysis import analyze
from harness.diagnosis import audit, diagnose_change
from harness.views.results.diagnosis import failure_changes, utterance_changes, word_changes
from harness.views.terminal.layout import width
from harness.views.terminal.screen import show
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


def show_change(change):
    show([failure_changes(change), *word_changes(change), *utterance_changes(change)])


def test_marks_take_no_cell_and_wide_characters_two():
    assert [width(text) for text in ("go", "北京", "e\u0301", "हूँ")] == [2, 4, 1, 1]


def test_tables_are_shown_once(capsys):
    (run,) = make_runs(SAID, HEARD, keywords="warfarin")
    views.show_score(run.score(), analyze(run, ["all"]))
    lines = printed(capsys)
    assert lines.count("warfarin 1 0 0 warfare (1)") == 1
    assert lines.count(", 1 0 0 undefined 0.0% 0.0%") == 1
    views.show_score(run.score(), analyze(run, ["cer", "case_error_rate"], diagnose=True))
    assert len(printed(capsys)) == 3


def test_diagnosis_and_change(capsys):
    old, new = make_runs(SAID, SAID, HEARD, keywords="warfarin,", normalizer="none")
    before, after = analyze(old, diagnose=True), analyze(new, diagnose=True)
    views.show_diagnosis(after.diagnosis)
    assert any(line.startswith("Truncated ending 1 ") for line in printed(capsys))
    show_change(diagnose_change(old, before.diagnosis, new, after.diagnosis))
    lines = printed(capsys)
    assert "warfarin, -> warfare 0 1 +1 u0" in lines
    assert "5 utterances got worse" in lines
    show_change(diagnose_change(old, before.diagnosis, old, before.diagnosis))
    assert "Every utterance has as many errors as before." in printed(capsys)


def test_audit(capsys):
    runs = make_runs(SAID, HEARD, HEARD, SAID)
    views.show_audit(audit(runs[0].references, runs[0].settings, runs))
    lines = printed(capsys)
    assert "reference take [warfarin] now" in lines
    assert "runs take [warfare] now" in lines
    assert "1 reference with no word that is scored" in lines
