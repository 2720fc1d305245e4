"""The verb in 's and 'd: is or has, would or had."""

from harness.normalizers.tables import word_set

_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")
_ADVERBS = word_set("grammar", "adverbs")
_PARTICIPLES = word_set("grammar", "participles")
_NOT_PARTICIPLES = word_set("grammar", "not participles")
_ALWAYS_PERFECT = word_set("grammar", "always perfect")
_PERFECT_OF_PEOPLE = word_set("grammar", "perfect of people")
_PASSIVE_WITH_OBJECT = word_set("grammar", "passive with an object")
_SAME_AS_BASE = word_set("grammar", "same as base")
_OBJECTS = word_set("grammar", "objects")
_MOST_ADVERBS = 3

WORDS_NEEDED = _MOST_ADVERBS + 2
"""How many following words can bear on the reading."""


def _is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word.endswith("ed") and word not in _NOT_PARTICIPLES)


def _reading_of_s(subject: str, verb: str, following: str) -> str:
    if verb in _ALWAYS_PERFECT:
        return "has"
    if verb in _PERFECT_OF_PEOPLE and subject in ("he", "she", "who"):
        return "has"
    takes_object = following in _OBJECTS and verb not in _PASSIVE_WITH_OBJECT
    return "has" if takes_object and (_is_participle(verb) or verb in _SAME_AS_BASE) else "is"


def verb_for(subject: str, clitic: str, following: list[str]) -> str:
    words = following + [""] * WORDS_NEEDED
    asks = subject.startswith(("wh", "how")) and words[0] in _PRONOUNS  # "What's he done?"
    if asks and clitic == "d" and subject != "who":
        return "would" if words[1] in ("like", "rather", "prefer") else "did"
    at = int(asks)
    while at < _MOST_ADVERBS and words[at] in _ADVERBS:
        at += 1
    if clitic == "s":
        return _reading_of_s(subject, words[at], words[at + 1])
    return "had" if words[at] in ("better", "best") or _is_participle(words[at]) else "would"
