"""Letters said one by one, joined into their acronym: "u s b" is "usb"."""

from itertools import groupby
from string import ascii_lowercase

from harness.normalizers.languages.en.lexicon import look_up, spelled_word
from harness.normalizers.languages.en.tables import WORD_LISTS
from harness.normalizers.languages.en.units import FIRST_WORDS

LETTERS = frozenset(ascii_lowercase)
SPELLED = LETTERS | {f"{letter}'s" for letter in LETTERS}
"""With the last letter of "c e o's"."""

_ACRONYMS = WORD_LISTS.word_set("acronyms")
_LONGEST_ACRONYM = max(map(len, _ACRONYMS))
_ENDING_IN_A = ("q and", "m and", "g and", "sg and", "d and", "fp and")
_UNITS = LETTERS & FIRST_WORDS
_VOWEL_SOUNDS = "efhlmnorsx"


def _divide(run: str, before: str) -> list[str]:
    """Split a run of letters into words: "a" and "i" at its ends are often words themselves."""
    if run in _ACRONYMS:
        return [run]
    if len(set(run)) == 1 and (len(run) < 3 or run[0] in "ai"):  # a stutter
        return list(run)
    if len(run) <= 2 * _LONGEST_ACRONYM:
        if run[0] in "ai" and run[-1] in "ai" and run[1:-1] in _ACRONYMS:
            return [run[0], run[1:-1], run[-1]]
        for cut in range(1, len(run)):
            parts = [run[:cut], run[cut:]]
            if all(part in _ACRONYMS or part in ("a", "i") for part in parts):
                return parts
    if len(run) == 2 and ("a" in run or "i" in run):
        return list(run)
    # Before a letter such as "m" the article would have been "an".
    if run[0] == "a" and run[1] not in _VOWEL_SOUNDS and before not in ("an", "the"):
        return ["a", run[1:]]
    return [run]


def join_letters(words: list[str]) -> list[str]:
    result: list[str] = []
    for spelled, group in groupby(words, SPELLED.__contains__):
        run = list(group)
        if run[0] == "a" and " ".join(result[-2:]) in _ENDING_IN_A:
            result.append(run.pop(0))  # it ends Q&A or SG&A
        if run[1:] in (["a"], ["i"]) and run[0] in _UNITS and result and result[-1][-1].isdigit():
            result.append(run.pop(0))  # "2 l a day"
        if not spelled or len(run) <= 1 or any(len(word) > 1 for word in run[:-1]):
            result += run
            continue
        *parts, last = _divide("".join(word[0] for word in run), result[-1] if result else "")
        for part in (*parts, last + run[-1][1:]):
            result += look_up(spelled_word(part))
    return result
