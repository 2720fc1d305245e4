"""The verb in 's and 'd: is or has, would or had."""

from harness.normalizers.languages.en.tables import GRAMMAR

_PRONOUNS = frozenset({"i", "you", "he", "she", "it", "we", "they"})
_WORDS = {kind: GRAMMAR.word_set(kind) for kind in GRAMMAR.sections}
_MOST_ADVERBS = 3


def _is_participle(word: str) -> bool:
    return word in _WORDS["participles"] or (
        word.endswith("ed") and word not in _WORDS["not participles"]
    )


def _reading_of_s(subject: str, words: list[str], at: int) -> str:
    verb = words[at]
    if verb in _WORDS["always perfect"] or (
        verb in _WORDS["perfect of people"] and subject in ("he", "she", "who")
    ):
        return "has"
    may_be_perfect = verb in _WORDS["same as base"] or _is_participle(verb)
    takes_object = may_be_perfect and words[at + 1] in _WORDS["objects"]
    return "has" if takes_object and verb not in _WORDS["passive with an object"] else "is"


def verb_for(subject: str, clitic: str, words: list[str], at: int) -> str:
    """Return the verb of the contraction that ends before `at`. The words close with `END`."""
    last = at + _MOST_ADVERBS
    if words[at] in _PRONOUNS and subject.startswith(("wh", "how")):  # "What's he done?"
        at += 1
        if clitic == "d" and subject != "who":
            return "would" if words[at] in ("like", "rather", "prefer") else "did"
    while words[at] in _WORDS["adverbs"] and at < last:
        at += 1
    if clitic == "s":
        return _reading_of_s(subject, words, at)
    return "had" if words[at] in ("better", "best") or _is_participle(words[at]) else "would"
