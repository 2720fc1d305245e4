from harness.comparison.analysis import analyze
from tests.measures.runs import make_runs

SAID = ["Ann Lee of Acme paid $5 million in May.", "No one saw one."]
FIELDS = {
    "entities": [["Ann Lee", "Acme", "$5 million", "May"], None],
    "entity_classes": [["person", "ORG", "MONEY", ""], None],
}


def analysis(heard, measures=(), fields=FIELDS):
    [run] = make_runs(SAID, heard, fields=fields)
    return analyze(run, measures)


def test_each_class_has_its_accuracy_without_being_asked_for():
    found = analysis(["an lee of acme paid five million dollars in june", ""])
    assert found.values == {"entity_accuracy": 2 / 3}
    assert found.tables()["entity_accuracy"] == [
        {"kind": "PERSON", "said": 1, "found": 0, "accuracy": 0},
        {"kind": "MONEY", "said": 1, "found": 1, "accuracy": 1},
        {"kind": "ORG", "said": 1, "found": 1, "accuracy": 1},
    ]


def test_one_class_is_a_measure():
    heard = ["ann the lee of acme", ""]
    names = ["entity_accuracy:Person", "entity_accuracy:ORG", "entity_accuracy:DATE"]
    assert [analysis(heard, names).values[name] for name in names] == [0, 1, None]
    assert analysis(heard, ["all"]).values["entity_accuracy:MONEY"] == 0


def test_an_offset_tells_which_occurrence_is_meant():
    fields = {
        "entities": [["$5", "Lee of Acme", "Acme"], ["one"]],
        "entity_classes": [["MONEY", "PERSON", "ORG"], ["CARDINAL"]],
        "entity_starts": [["21", "4", "11"], ["11"]],
    }
    heard = ["ann li of acme paid $6 million in may", "no gun saw one"]
    table = analysis(heard, fields=fields).measured["entity_accuracy"].table
    assert {row.kind: (row.said, row.found) for row in table} == {
        "MONEY": (1, 0),
        "PERSON": (1, 0),
        "ORG": (1, 1),
        "CARDINAL": (1, 1),
    }


def test_entities_without_classes_add_no_measure():
    assert analysis(SAID, fields={"entities": FIELDS["entities"]}).values == {}
