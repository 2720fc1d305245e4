from importlib.metadata import version

import pytest

from harness.normalizers import NAMES, TextChange, get_normalizer, is_unspaced, languages
from harness.transcripts.errors import HarnessError

ACME = "acme corp = acme\n"


def test_none_only_splits():
    assert get_normalizer("none").words is str.split
    assert get_normalizer("none").explain("Hello, there") == []


def test_an_unknown_name_is_refused():
    with pytest.raises(HarnessError, match="Did you mean 'standard'"):
        get_normalizer("standrad")


@pytest.mark.parametrize(
    ("given", "canonical"),
    [
        ("en-gb", "en-GB"),
        ("zh_CN", "zh-CN"),
        ("cmn_hans_cn", "zh-Hans-CN"),
        ("zh-yue", "yue"),
        ("es-419", "es-419"),
        ("de-CH-1996", "de-CH-1996"),
        ("ENG", "en"),
        ("iw", "he"),
    ],
)
def test_language_codes_have_one_form(given, canonical):
    assert get_normalizer(language=given).language == canonical


@pytest.mark.parametrize("code", ["english", "xx!", "xx", "jp", "", "en-", "en US", "en\n"])
def test_invalid_language_codes_are_refused(code):
    with pytest.raises(HarnessError, match="not a language code"):
        get_normalizer(language=code)


@pytest.mark.parametrize(
    ("name", "language", "references", "unit"),
    [
        ("standard", "zh-CN", [], "character"),
        ("basic", "th", ["hello"], "character"),
        ("standard", "en", ["我们明天去", "ok then"], "character"),
        ("standard", "en", ["the sign on the door of the shop said 茶 and no more"], "word"),
        ("standard", "en", ["café…", "오늘 저녁에", ""], "word"),
        ("none", "zh", ["我们明天去"], "word"),
    ],
)
def test_unit(name, language, references, unit):
    assert get_normalizer(name, language).token(iter(references)) == unit


def test_is_unspaced():
    assert all(map(is_unspaced, "中のーกู"))
    assert not any(map(is_unspaced, ["", "a", "한", "й", "5", "क"]))


def test_signatures():
    assert get_normalizer().signature("word") == "standard:3|lang:en|unit:word"
    assert len({get_normalizer(name).signature("word") for name in NAMES}) == len(NAMES)


def test_a_stated_language_is_never_overruled():
    words = get_normalizer(language="en").words
    assert words("François owes $20") == words("François owes twenty dollars")
    assert get_normalizer(language="de").words("er, um, twenty") == ["er", "um", "twenty"]


def test_a_language_is_one_file_with_a_revision_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "tlh.py").write_text(
        "from harness.normalizers.language import Language\n"
        "rule = ('number', lambda text: text.replace('wej', '3'))\n"
        "LANGUAGE = Language('tlh', revision=40, fillers=frozenset(['aa']), word_rules=[rule])\n"
    )
    monkeypatch.setattr(languages, "__path__", [*languages.__path__, str(tmp_path)])
    added = get_normalizer(language="tlh")
    assert added.words("Aa, WEJ paq!") == ["3", "paq"]
    assert int(added.revision) == int(get_normalizer(language="fi").revision) + 40
    assert get_normalizer("basic", "tlh").revision == get_normalizer("basic").revision


@pytest.mark.parametrize(
    ("name", "language", "text", "count"),
    [
        ("standard", "en", "Um, twenty uh five [noise] (door slams) (almost)", 4),
        ("standard", "en", "uh huh, 5 mm in the ER", 0),
        ("standard", "de", "Äh, er kommt um acht <unk>", 2),
        ("verbatim", "en", "um [noise]", 1),
        ("basic", "en", "um [noise]", 0),
    ],
)
def test_dropped_counts_fillers_and_tags(name, language, text, count):
    assert get_normalizer(name, language).dropped(text) == count


def test_explain_names_each_rule():
    assert get_normalizer().explain("Um, it's twenty colours") == [
        TextChange("case", "Um,", "um,"),
        TextChange("punctuation", "um,", "um"),
        TextChange("filler", "um", ""),
        TextChange("spelling", "colours", "colors"),
        TextChange("'s and 'd", "it's", "it is"),
        TextChange("number", "twenty", "20"),
    ]


@pytest.mark.parametrize("language", ["en", "de"])
def test_invisible_characters_go(language):
    words = get_normalizer("basic", language).words
    assert words("\ufeffre\u00adpo\u200brt\u200f\x00") == ["report"]


def test_a_published_normalizer_names_its_packages_version():
    assert get_normalizer("whisper").revision.startswith(version("whisper-normalizer"))


def test_equivalences_are_normalized_like_the_text():
    own = get_normalizer(equivalences="\ufeff# names\r\nGen Z = Generation Zed\r\n\r\n")
    assert own.words("GENERATION zed, twice") == ["gen", "z", "twice"]
    assert own.explain("generation zed") == [TextChange("equivalence", "generation zed", "gen z")]


def test_a_foreign_name_is_found_with_or_without_english_around_it():
    words = get_normalizer(equivalences="Müller AG = Mueller").words
    assert words("they bought Müller AG") == words("they bought Mueller")
    assert words("Müller AG") == words("Mueller")


def test_equivalences_are_transitive_and_take_the_longest_phrase():
    words = get_normalizer("none", equivalences="a = b\nc = d\nd = b\nx = b b = y y").words
    assert words("d c b a") == ["a"] * 4
    assert words("b b y y y") == ["x", "x", "y"]


def test_the_signature_follows_the_meaning_of_the_equivalences():
    def signature(text):
        return get_normalizer(equivalences=text).signature("word")

    assert signature(ACME) == signature("# ours\nACME Corp.=Acme")
    assert signature(ACME) != signature("acme corp = akme") != signature("")
    assert signature("# nothing yet") == signature("")
    assert "|equivalences:" in signature("acme corp = acme corporation")


@pytest.mark.parametrize("line", ["acme corp", "acme =", "acme = um"])
def test_a_bad_equivalence_names_file_and_line(line):
    with pytest.raises(HarnessError, match=r"terms\.txt, line 2: .* like this"):
        get_normalizer(equivalences=ACME + line, source="terms.txt")
