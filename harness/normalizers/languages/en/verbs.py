"""The verb in 's and 'd: is or has, would or had."""

from harness.normalizers.languages.en.tables import GRAMMAR

_PRONOUNS = frozenset({"i", "you", "he", "she", "it", "we", "they"})
_ADVERBS = GRAMMAR.word_set("adverbs")
_PARTICIPLES = GRAMMAR.word_set("participles")
_NOT_PARTICIPLES = GRAMMAR.word_set("not participles")
_ALWAYS_PERFECT = GRAMMAR.word_set("always perfect")
_PERFECT_OF_PEOPLE = GRAMMAR.word_set("perfect of people")
_PASSIVE_WITH_OBJECT = GRAMMAR.word_set("passive with an object")
_SAME_AS_BASE = GRAMMAR.word_set("same as base")
_OBJECTS = GRAMMAR.word_set("objects")
_MOST_ADVERBS = 3


def _is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word.endswith("ed") and word not in _NOT_PARTICIPLES)


def _reading_of_s(subject: str, words: list[str], at: int) -> str:
    verb = words[at]
    if verb in _ALWAYS_PERFECT or (verb in _PERFECT_OF_PEOPLE and subject in ("he", "she", "who")):
        return "has"
    may_be_perfect = verb in _SAME_AS_BASE or _is_participle(verb)
    takes_object = may_be_perfect and words[at + 1] in _OBJECTS
    return "has" if takes_object and verb not in _PASSIVE_WITH_OBJECT else "is"


def verb_for(subject: str, clitic: str, words: list[str], at: int) -> str:
    """`at` is the index after the contraction. The words must close with `END`."""
    last = at + _MOST_ADVERBS
    if words[at] in _PRONOUNS and subject.startswith(("wh", "how")):  # "What's he done?"
        at += 1
        if clitic == "d" and subject != "who":
            return "would" if words[at] in ("like", "rather", "prefer") else "did"
    while words[at] in _ADVERBS and at < last:
        at += 1
    if clitic == "s":
        return _reading_of_s(subject, words, at)
    return "had" if words[at] in ("better", "best") or _is_participle(words[at]) else "would"
