"""A user's patterns to drop, and GLM files as equivalences."""

import pytest

from harness.normalizers import NAMES, TextChange, drops, get_normalizer
from harness.transcripts.errors import HarnessError

GLM = """\
;; a comment => with an arrow
* name "small.glm"
* case_sensitive = 'F'
ER => %HESITATION / [ ] __ [ ]
HUH => %HESITATION / [ ] __ [ ]
YEAH => %BCACK / [ ] __ [ ]
KADAFI\t=>\tGADDAFI\t/ [ ] __ [ ]  ;; a name
[ACME CORP] => [ACME]
[HE'S] => [{HE IS / HE HAS}] / [ ] __ [ ]
FALKNER => FAULKNER / [WILLIAM ] __ [ ]
"""


@pytest.mark.parametrize("name", NAMES)
def test_a_pattern_is_dropped_before_any_rule(name):
    rules = get_normalizer(name, drop=(r"@@\w+", "(?i)^beep"))
    assert rules.words("go@@Tag home\nBEEP now beep") == ["go", "home", "now", "beep"]
    assert rules.reference_words("go @@x") == ["go"]


def test_a_pattern_that_matches_nothing_splits_no_word():
    assert get_normalizer(drop=("x*",)).words("open") == ["open"]


def test_a_drop_is_explained_and_left_out_of_the_speech():
    rules = get_normalizer(drop=("#+",))
    assert rules.explain("go ##") == [TextChange("drop", "go ##", "go")]
    assert rules.speech("Go, ## now <sil>").split() == ["Go,", "now"]


def test_the_signature_follows_the_patterns_but_not_their_order():
    def signature(*drop):
        return get_normalizer(drop=drop).signature("word")

    assert signature("a", "b") == signature("b", "a", "b")
    assert len({signature(), signature("a"), signature("b"), signature("a", "b")}) == 4


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("(", "is not a regular expression"),
        ("a{99999999999}", "is not a regular expression"),
        ("((a{999}){999}){999}", "repeats its groups"),
    ],
)
def test_a_bad_pattern_is_refused(pattern, fault):
    with pytest.raises(HarnessError, match=f"--drop .* {fault}"):
        get_normalizer(drop=(pattern,))


def test_a_search_without_end_is_stopped(monkeypatch):
    monkeypatch.setattr(drops, "MOST_SECONDS", 0.01)
    with pytest.raises(HarnessError, match=r"--drop .* takes over .* 'aaa"):
        get_normalizer(drop=("(a|a)+$",)).words("a" * 80 + "!")


@pytest.mark.parametrize("name", ["none", "basic", "standard"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_plain_glm_rules_apply(name, case):
    words = get_normalizer(name, equivalences=GLM).words
    assert words(case("huh kadafi acme corp")) == words(case("%hesitation gaddafi acme"))
    assert len(words(case("huh yeah"))) == 1
    assert words(case("yeah")) == words(case("%bcack"))
    assert words(case("falkner")) != words(case("faulkner"))


def test_a_glm_filler_is_no_acronym():
    assert len(get_normalizer(equivalences=GLM).words("in the ER")) == 3


def test_the_rules_that_are_left_out_are_named(caplog):
    get_normalizer(equivalences=GLM.replace("\n", "\r\n"), source="small.glm")
    assert "small.glm: left out 2 rules" in caplog.text
    assert "9, 10" in caplog.text


def test_a_glm_file_without_a_plain_rule_is_refused():
    with pytest.raises(HarnessError, match=r"x\.glm has no plain GLM rule"):
        get_normalizer(equivalences="A => {B / C}", source="x.glm")
