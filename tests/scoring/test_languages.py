import pytest

import harness
from harness.comparison.analysis import analyze
from harness.scoring.settings import Settings
from harness.scoring.signatures import renewed, signature_of
from tests.measures.runs import make_runs, transcripts

SAID = ["er singt gut", "comprei um livro", "um twenty cats", "今天天气"]
HEARD = ["singt gut", "comprei livro", "20 cats", "今天天晴"]
FIELDS = {"language": ["de", "Portuguese", None, "zh"]}


def test_each_row_is_normalized_in_its_own_language():
    [run] = make_runs(SAID, HEARD, fields=FIELDS)
    assert run.tally.errors == [1, 1, 0, 1]
    assert run.tally.reference_words == [3, 3, 2, 4]
    assert [each.operations for each in next(run.alignments())] == ["D==", "=D=", "==", "===S"]
    assert "|lang:de+en+pt+zh|unit:mixed" in run.signature


def test_words_and_characters_are_shown_apart_and_the_pool_is_named():
    [run] = make_runs(SAID, HEARD, fields=FIELDS)
    score = analyze(run).score
    assert score.measures == {"wer_by_word": 2 / 8, "wer_by_character": 1 / 4}
    assert (score.title, score.wer) == ("Mixed error rate", 3 / 12)


def test_one_language_in_every_row_is_as_if_it_were_stated():
    by_row = harness.score(SAID[:1], HEARD[:1], metadata={"language": ["de"]})
    assert by_row == harness.score(SAID[:1], HEARD[:1], "de")


def test_measures_follow_the_rows_language():
    [run] = make_runs(
        SAID, HEARD, fields=FIELDS, keywords="er singt\n", weights="er 2\nlivro 0.5\n"
    )
    values = analyze(run, ["keyword_recall", "weighted_wer", "semantic_wer", "cer"]).values
    assert values["keyword_recall"] == 0
    assert values["weighted_wer"] == 4 / 12.5
    assert values["semantic_wer"] == 0
    assert values["cer"] == 7 / (12 + 16 + 7 + 4)


@pytest.mark.parametrize("fields", [None, FIELDS])
def test_a_stored_signature_is_renewed_without_the_references(fields):
    references, basic = transcripts(SAID, fields), Settings(normalizer="basic")
    signature = signature_of(references, Settings())
    assert renewed(signature, Settings()) == signature
    assert renewed(signature, basic) == signature_of(references, basic) != signature
