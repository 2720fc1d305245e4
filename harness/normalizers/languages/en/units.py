"""Currencies and units after their number, in a phrase whose numbers are digits."""

from harness.normalizers.languages.en.rewrites import pattern
from harness.normalizers.languages.en.spoken import SPOKEN
from harness.normalizers.languages.en.tables import NUMBERS

SIGNS = NUMBERS.mapping("currency signs")
CODES = NUMBERS.mapping("currency codes")

_UNITS = {
    name: (forms.split("/")[0], forms.split("/")[-1])
    for section in ("units", "money")
    for alias, forms in NUMBERS.mapping(section).items()
    for name in (alias, *forms.split("/"))
}
"""Each name of a unit, with the singular and the plural that we write."""
_UNITS |= {code: _UNITS[name] for code, name in (SIGNS | CODES).items()}
_MONEY = frozenset(_UNITS[name][1] for name in (SIGNS | CODES))
_LONGEST = max(name.count(" ") for name in _UNITS) + 1
_STARTS_LONGER = frozenset(name.split()[0] for name in _UNITS if " " in name)

_FINAL = _MONEY | {"percent"}

FIRST_WORDS = frozenset(name.split()[0] for name in _UNITS)
WORDS = frozenset(word for name in _UNITS for word in name.split())
MEASURES = NUMBERS.word_set("measures") | {name for name in _UNITS if len(name) > 2}
"""After these a number is a quantity, not a group of digits."""


def _unit_at(words: list[str], at: int) -> tuple[str, int]:
    """Return the longest name of a unit that starts here, and the index after it."""
    if at < len(words) and words[at] in _STARTS_LONGER:
        for end in range(min(at + _LONGEST, len(words)), at + 1, -1):
            if (name := " ".join(words[at:end])) in _UNITS:
                return name, end
    return (words[at], at + 1) if at < len(words) and words[at] in _UNITS else ("", at)


def quantity(amount: str, name: str) -> list[str]:
    singular, plural = _UNITS[name]
    whole, _, decimals = amount.partition(".")
    if decimals := decimals.rstrip("0"):
        if plural in _MONEY:
            decimals = decimals.ljust(2, "0")
        # Not "0.50 pounds", which may be a weight.
        if whole == "0" and len(decimals) == 2 and (plural == "dollars" or name == "£"):
            return quantity(decimals.lstrip("0"), "p" if name == "£" else "cent")
        whole = f"{whole}.{decimals}"
    return f"{whole} {singular if whole == '1' else plural}".split()


def is_final(words: list[str]) -> bool:
    """Return whether a phrase is just a number, or one with its unit in the form that we write."""
    if not 0 < len(words) < 3 or not words[0].replace(".", "", 1).isdigit():
        return False
    return len(words) == 1 or (words[1] in _FINAL and quantity(*words) == words)


def _is_amount(words: list[str], at: int) -> bool:
    return at < len(words) and words[at][-1].isdigit()


def name_units(words: list[str]) -> list[str]:
    result: list[str] = []
    at = 0
    while at < len(words):
        word = words[at]
        at += 1
        if (word in SIGNS or word in CODES) and _is_amount(words, at):
            result += quantity(words[at], word)
            name, end = _unit_at(words, at + 1)
            at = end if name and _UNITS[name] == _UNITS[word] else at + 1  # "$5 million dollars"
        elif _is_amount(words, at - 1):
            name, end = _unit_at(words, at)
            # The next amount's sign, 1080p and "2020 second quarter"
            other = (name in SIGNS or name in CODES) and _is_amount(words, end)
            if not name or other or (name in ("p", "second") and len(word) > 2):
                result.append(word)
            else:
                result += quantity(word, name)
                at = end
        else:
            result += SIGNS.get(word, word).split()
    return result


_MAJOR = "(dollars?|euros?|pounds?|rupees?)"

SPOKEN_PRICE = pattern(
    "currency",
    "dollar dollars euro euros pound pounds",
    # Only where no noun can follow: not in "five dollars twenty times".
    rf" (?:{SPOKEN}?(\d+)|a) {_MAJOR} {SPOKEN}([1-9]\d)(?= (?:$|(?:an?|and|to|per|,) ))",
    lambda match: f" {match[1] or 1}.{match[3]} {match[2]}",
)

RULES = [
    pattern(
        "currency",
        "lakh lakhs crore crores",
        r" (\d+)(?:(\.\d*[1-9])0*)? (dollar|rupee)s?((?: (?:lakh|crore)s?)+)(?: \3s?)?(?= )",
        r" \1\2\4 \3s",
    ),
    pattern("unit", "inch inches", r"( \d (?:foot|feet) \d\d?) inch(?:es)?(?= )", r"\1"),
    pattern(
        "currency",
        "cent cents",
        r" (\d\d?) euros? cents?(?= )",
        lambda m: f" 0.{m[1]:0>2} euros",
    ),
    pattern("currency", "dollar euro pound lb cent", r" a(?= (dollar|euro|pound|lb|cent) )", " 1"),
    pattern(
        "currency",
        "cent cents pence penny paise",
        rf" (\d+) {_MAJOR}(?: and)? (\d\d?) (?:cents?|pence|penny|paise)(?= )",
        lambda match: f" {match[1]}.{match[3]:0>2} {match[2]}",
    ),
    pattern(
        "range",
        "to between",
        r"(?<=\d) (dollar|euro|pound|rupee|cent)s?(?= (?:to|and) [\d.]+ \1s? )",
        "",
    ),
]
