"""Tell a weight from what sounds the same: pounds from money, and "5 g" from 5G."""

from harness.normalizers.languages.en.tables import NUMBERS

_POUNDS = frozenset({"pound", "pounds"})
_STERLING = frozenset({"£", "gbp"})
_GENERATIONS = {"two": "2g", "three": "3g", "four": "4g", "five": "5g", "six": "6g"}
_NETWORKS = frozenset(_GENERATIONS.values())
_WEIGHT = NUMBERS.word_set("weight")
_WEIGHED = NUMBERS.word_set("weighed")
_MONEY = NUMBERS.word_set("not weight")
_GRAMS = NUMBERS.word_set("grams")
_AFTER_GRAMS = NUMBERS.word_set("after grams")
_NETWORK = NUMBERS.word_set("network")
_BEFORE, _AFTER = 5, 3
"""How many words on each side of a phrase can tell."""

AMBIGUOUS = _POUNDS | _STERLING | _NETWORKS | {"g"}


def pick_readings(words: list[str], start: int, end: int) -> tuple[str, ...]:
    """Return a phrase with "lb" for pounds of weight, "5 g" for grams and "5g" for the network."""
    near = words[max(start - _BEFORE, 0) : end + _AFTER]
    is_weight = not _WEIGHT.isdisjoint(near) and _MONEY.isdisjoint(near)
    suggests_grams = is_weight or not _GRAMS.isdisjoint(near)
    suggests_network = not _NETWORK.isdisjoint(near)
    phrase: list[str] = []
    for at in range(start, end):
        before, word, after = words[at - 1], words[at], words[at + 1]
        is_dose = (suggests_grams or after in _AFTER_GRAMS) and not suggests_network
        if is_weight and word in _STERLING:  # as "pounds", it would be read as a weight next time
            phrase.append("stg")
        elif is_weight and word in _POUNDS and after == "sterling":
            continue
        elif word in _POUNDS and phrase and after not in ("sterling", "per"):
            weighed = after == "of" and not _WEIGHED.isdisjoint(words[at + 2 : at + 4])
            phrase.append("lb" if is_weight or weighed else word)
        elif word in _NETWORKS and is_dose:
            phrase += word
        elif word == "g" and phrase and before in _GENERATIONS and not is_dose:
            goes_on = words[at - 2].endswith(("ty", "point", "hundred")) or _is_letter(after)
            phrase[-1:] = [before, word] if goes_on else [_GENERATIONS[before]]
        else:
            phrase.append(word)
    return tuple(phrase)


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha() and word not in "ai"
