"""Read back what CLDR's rules spell out, in every gender and case that they have."""

import random
import re
from functools import cache

import pytest
from unicode_rbnf import RbnfEngine

from harness.normalizers import get_normalizer

CODES = ["ar", "de", "es", "fr", "hi", "it", "ja", "ko", "nl", "pt", "ru", "sv", "vi", "zh"]
# Parts of other rules, the numerals of cheques, and Korean's native ones, which need a counter.
OTHER_RULES = re.compile("pt .*-with-e|(ja|ko) .*-financial|ko .*-(native|ordinal)")
# Two misspellings of CLDR's, and two words that are also "cent" and "other".
KNOWN_MISSES = re.compile("восемьдесят[оы]|третьому|^centesim.$|hundra andra")
engine_for = cache(RbnfEngine.for_language)


def rule_sets(kind):
    names = ((code, name) for code in CODES for name in engine_for(code).rulesets)
    return [
        (code, name)
        for code, name in names
        if name.startswith(f"spellout-{kind}") and not OTHER_RULES.match(f"{code} {name}")
    ]


def spelled(code, name, values):
    engine = engine_for(code)
    texts = ((value, engine.format_number(value, ruleset_names=[name]).text) for value in values)
    return [(value, text) for value, text in texts if not KNOWN_MISSES.search(text)]


def sample(least, most_digits):
    chance = random.Random(0)
    drawn = (chance.choices("0000123456789", k=chance.randint(3, most_digits)) for _ in range(40))
    values = [*range(32), *range(32, 125, 3), *(int("".join(digits)) for digits in drawn)]
    return [value for value in values if value >= least]


@pytest.mark.parametrize(("code", "name"), rule_sets("cardinal"))
def test_cardinals(code, name):
    words = get_normalizer("standard", code).words
    for value, text in spelled(code, name, sample(3, 9)):
        assert words(text) == words(str(value)), text


@pytest.mark.parametrize(("code", "name"), rule_sets("ordinal"))
def test_ordinals(code, name):
    words = get_normalizer("standard", code).words
    for value, text in spelled(code, name, sample(11, 3)):
        assert re.findall("[0-9]+", " ".join(words(text))) == [str(value)], text


# The library drops the zeros of Chinese and Japanese years, and the "honderd" of Dutch ones.
@pytest.mark.parametrize("code", sorted({*CODES} - {"ja", "nl", "zh"}))
def test_years(code):
    words = get_normalizer("standard", code).words
    for value, text in spelled(code, "spellout-numbering-year", range(1066, 2100, 7)):
        assert words(text) == words(str(value)), text


def test_korean_native_numerals():
    words = get_normalizer("standard", "ko").words
    for value, text in spelled("ko", "spellout-cardinal-native-attributive", range(1, 100)):
        assert words(f"{text} 명") == words(f"{value}명") != words(f"{value + 1}명")
