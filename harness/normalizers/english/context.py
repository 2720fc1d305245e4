"""Words whose neighbours pick their reading: 's, 'd, St., Dr., prefixes and compounds."""

from collections.abc import Callable, Sequence

from harness.normalizers.changes import Log, record
from harness.normalizers.english.lexicon import DOTTED, look_up
from harness.normalizers.english.phrases import VOCABULARY, Edit
from harness.normalizers.english.phrases import RULES as PHRASE_RULES
from harness.normalizers.tables import mapping, rows, word_set

Rule = Callable[[list[str], int, int, Log], Edit | None]
"""Takes the words, its token's index and the first index that no earlier edit has used."""

COMMON = word_set("english", "common")

_SUBJECTS = word_set("grammar", "subjects")
_ADVERBS = word_set("grammar", "adverbs")
_PARTICIPLES = word_set("grammar", "participles")
_NOT_PARTICIPLES = word_set("grammar", "not participles")
_ALWAYS_PERFECT = word_set("grammar", "always perfect")
_PERFECT_OF_PEOPLE = word_set("grammar", "perfect of people")
_PASSIVE_WITH_OBJECT = word_set("grammar", "passive with an object")
_SAME_AS_BASE = word_set("grammar", "same as base")
_OBJECTS = word_set("grammar", "objects")
_NEVER_POSSESSED = word_set("grammar", "never possessed")
_MOST_ADVERBS = 3

_SAINTS = word_set("english", "saints")
_TITLE_OR_PLACE = mapping("english", "title or place")
_BEFORE_NUMBER = mapping("english", "before a number")
_PREFIXES = word_set("english", "prefixes")
_KEPT_APART = frozenset(rows("english", "kept apart"))
_COMPOUNDS = {
    f"{first} {second}": first + second
    for first, seconds in mapping("english", "compounds").items()
    for second in seconds.split()
} | mapping("english", "two words")


def _word(words: list[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _edit(rule: str, words: list[str], at: int, count: int, new: Sequence[str], log: Log) -> Edit:
    if log is not None:
        record(log, rule, " ".join(words[at : at + count]), " ".join(new))
    return at, at + count, new


def _is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word.endswith("ed") and word not in _NOT_PARTICIPLES)


def _reading_of_s(subject: str, verb: str, following: str) -> str:
    if verb in _ALWAYS_PERFECT:
        return "has"
    if verb in _PERFECT_OF_PEOPLE and subject in ("he", "she", "who"):
        return "has"
    takes_object = following in _OBJECTS and verb not in _PASSIVE_WITH_OBJECT
    return "has" if takes_object and (_is_participle(verb) or verb in _SAME_AS_BASE) else "is"


def contraction(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    subject, clitic = words[at][:-2], words[at][-1]
    verb_at = at + 1
    verb = _word(words, verb_at)
    if subject not in _SUBJECTS:
        # "Maria's drawing" may be hers, so after a noun only a sure sign makes a verb.
        if clitic == "d" or verb not in _NEVER_POSSESSED or not _is_plain(subject):
            return None
    elif clitic == "d" and subject in ("how", "where", "why", "when", "what") and verb in _SUBJECTS:
        liking = _word(words, at + 2) in ("like", "rather", "prefer")
        return _edit("'s and 'd", words, at, 1, (subject, "would" if liking else "did"), log)
    # "What's he done?" asks with the subject in between.
    asks = subject.startswith(("wh", "how")) and verb in ("he", "she", "it")
    while verb_at <= at + _MOST_ADVERBS and (verb in _ADVERBS or asks):
        verb_at += 1
        verb, asks = _word(words, verb_at), False
    if clitic == "s":
        reading = _reading_of_s(subject, verb, _word(words, verb_at + 1))
    else:
        reading = "had" if verb in ("better", "best") or _is_participle(verb) else "would"
    return _edit("'s and 'd", words, at, 1, (subject, reading), log)


def _is_plain(word: str) -> bool:
    """Whether no rule has a use for the word, so that making or consuming it disturbs none."""
    return (
        word.isalpha() and word not in RULES and word not in VOCABULARY and look_up(word) == [word]
    )


def _title_or_place(words: list[str], at: int, done: int, log: Log) -> Edit:
    """A title stands before a name, as in St. Lucia; a place after one, as in Baker St."""
    title, place = _TITLE_OR_PLACE[words[at]].split()
    before, after = _word(words, at - 1), _word(words, at + 1)
    name_before = before != "" and before not in COMMON
    name_after = after[:1].isalpha() and after not in COMMON
    if title == "saint":
        known = after.removesuffix("'s") in _SAINTS and not before[:1].isdigit()
        is_title = known or (name_after and not name_before)
    else:
        is_title = name_after or not name_before
    return _edit("abbreviation", words, at, 1, (title if is_title else place,), log)


def _before_number(words: list[str], at: int, done: int, log: Log) -> Edit:
    numbered = _word(words, at + 1)[:1].isdigit()
    reading = _BEFORE_NUMBER[words[at]] if numbered else words[at].rstrip(".")
    return _edit("abbreviation", words, at, 1, (reading,), log)


def _compound(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    first, second = words[at], _word(words, at + 1)
    pair = f"{first} {second}"
    if pair in _COMPOUNDS:
        return _edit("compound", words, at, 2, _COMPOUNDS[pair].split(), log)
    if first in _PREFIXES and len(second) > 2 and second not in COMMON and pair not in _KEPT_APART:
        stutter = second.startswith(first)  # "pre- previously"
        if second.isalpha() and second not in PHRASE_RULES and not stutter:
            return _edit("compound", words, at, 2, look_up(first + second), log)
    return PHRASE_RULES[first](words, at, done, log) if first in PHRASE_RULES else None


RULES: dict[str, Rule] = {
    **dict.fromkeys((pair.split()[0] for pair in _COMPOUNDS), _compound),
    **dict.fromkeys(_PREFIXES, _compound),
    **dict.fromkeys(_TITLE_OR_PLACE, _title_or_place),
    **dict.fromkeys(map(str.lower, DOTTED), _before_number),
}
