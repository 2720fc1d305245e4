"""Words whose neighbours pick their reading: 's, 'd, St., Dr., prefixes and compounds."""

from collections.abc import Sequence

from harness.normalizers.changes import Log, record
from harness.normalizers.languages.en import phrases
from harness.normalizers.languages.en.letters import LETTERS, join_letters
from harness.normalizers.languages.en.lexicon import COMPOUNDS, PREFIXES, look_up
from harness.normalizers.languages.en.phrases import END, ContextRule, Neighbours, Splice, Unsettled
from harness.normalizers.languages.en.spelling import without_accents
from harness.normalizers.languages.en.tables import COMPOUND_LISTS, GRAMMAR, WORD_LISTS
from harness.normalizers.languages.en.units import SIGNS
from harness.normalizers.languages.en.verbs import verb_for

_COMMON = WORD_LISTS.word_set("common")

_SUBJECTS = GRAMMAR.word_set("subjects")
_NEVER_POSSESSED = GRAMMAR.word_set("never possessed")
_BEFORE_A_NOUN = GRAMMAR.word_set("before a noun")
_SAINTS = WORD_LISTS.word_set("saints")
_TITLE_OR_PLACE = WORD_LISTS.mapping("title or place")
_NEVER_PREFIXED = _COMMON | PREFIXES | phrases.RULES.keys() | {*SIGNS.values()}
_KEPT_APART = frozenset(WORD_LISTS.rows("kept apart"))


def _splice(
    rule: str, words: list[str], at: int, count: int, new: Sequence[str], log: Log
) -> Splice:
    if log is not None:
        record(log, rule, " ".join(words[at : at + count]), " ".join(new))
    return at, at + count, new


def contraction(words: list[str], at: int, done: int, log: Log) -> Splice | None:
    before, subject, clitic = words[at - 1], words[at][:-2], words[at][-1]
    if subject in _SUBJECTS or words[at] == "i'd":
        ruled = subject == "i" and before in LETTERS and _joins_i(words[at - 2], before)
    else:
        # "Maria's drawing" may be hers, so after a noun only a sure sign makes 's a verb.
        is_verb = clitic == "d" or words[at + 1] in _NEVER_POSSESSED
        if not (is_verb and _is_word(subject)):
            return None
        ruled = subject in _RULED or f"{before} {subject}" in COMPOUNDS
    new = [subject, verb_for(subject, clitic, words, at + 1)]
    # Without its clitic, the subject can matter to another rule: "John's here's", "the e mail's a".
    if ruled or before in PREFIXES or (subject in _NEVER_POSSESSED and "'" in before):
        new = Unsettled(new)
    return _splice("'s and 'd", words, at, 1, new, log)


def _is_word(word: str) -> bool:
    """Return whether a word is neither a filler nor short for something."""
    return word.isalpha() and look_up(word, keep_fillers=False) == [word]


def _joins_i(earlier: str, letter: str) -> bool:
    """Return whether an "i" after this letter may be spelled with it, as in "plan B, I'd say"."""
    return earlier in LETTERS or join_letters([letter, "i"]) != [letter, "i"]


def _title_or_place(words: list[str], at: int, done: int, log: Log) -> Splice:
    """Read St. and Dr. as a title before a name (St. Lucia), else as a place (Baker St.)."""
    title, place = _TITLE_OR_PLACE[words[at]].split()
    before, after = words[at - 1], words[at + 1]
    name_before = before != END and before not in _COMMON
    name_after = after[:1].isalpha() and after not in _COMMON
    if title == "saint":
        known = after.removesuffix("'s") in _SAINTS and not before[:1].isdigit()
        is_title = known or (name_after and not name_before)
    else:
        is_title = name_after or not name_before
    return _splice("abbreviation", words, at, 1, (title if is_title else place,), log)


def _cause(words: list[str], at: int, done: int, log: Log) -> Splice | None:
    """Read "cause we left" as "because", but not "the cause we found"."""
    is_noun = not _BEFORE_A_NOUN.isdisjoint(words[max(at - 2, 0) : at])
    return None if is_noun else _splice("informal", words, at, 1, ["because"], log)


def _compound(words: list[str], at: int, done: int, log: Log) -> Splice | None:
    first = words[at]
    if compound := COMPOUNDS.get(f"{first} {words[at + 1]}"):
        return _splice("compound", words, at, 2, compound.split(), log)
    if first in PREFIXES:
        return _prefix(words, at, log)
    return phrases.RULES[first](words, at, done, log) if first in phrases.RULES else None


def _compound_end(words: list[str], at: int, done: int, log: Log) -> Splice | None:
    if at > done and (compound := COMPOUNDS.get(f"{words[at - 1]} {words[at]}")):
        return _splice("compound", words, at - 1, 2, compound.split(), log)
    return _compound(words, at, done, log) if words[at] in _FIRST_WORDS else None


def _prefix(words: list[str], at: int, log: Log) -> Splice | None:
    prefix, word = words[at], words[at + 1]
    end, rest = at + 2, []
    # The word may yet have to be put together: "non u s b", "non e mail".
    rule = None if PREFIXES.issuperset(words[at + 1 : at + 3]) else RULES.get(word)
    rule = rule or (phrases.rewrite if word in LETTERS else None)
    if rule and (edit := rule(words, at + 1, at + 1, None)):
        end, (word, *rest) = edit[1], edit[2]
    stutter = word.startswith(prefix) or words[at - 1] in PREFIXES  # "pre- previously"
    if stutter or len(word) < 3 or not word.isalpha() or word in _NEVER_PREFIXED:
        return None
    if f"{prefix} {word}" in _KEPT_APART:
        return None
    joined = look_up(without_accents(prefix + word, None))
    return _splice("compound", words, at, end - at, [*joined, *rest], log)


# Looking at a neighbour takes time, so a frequent word leaves that to the rest of its compound.
_FREQUENT = COMPOUND_LISTS.word_set("frequent")
_PAIRS = list(map(str.split, COMPOUNDS))
_FIRST_WORDS = PREFIXES.union(first for first, _ in _PAIRS if first not in _FREQUENT)
_LAST_WORDS = {last for first, last in _PAIRS if first in _FREQUENT}
RULES: dict[str, ContextRule] = {
    **dict.fromkeys(_FIRST_WORDS, _compound),
    **dict.fromkeys(_LAST_WORDS, _compound_end),
    **dict.fromkeys(_TITLE_OR_PLACE, _title_or_place),
    "cause": _cause,
}
_RULED = phrases.VOCABULARY.union(RULES)


def _neighbours() -> dict[str, Neighbours]:
    found: dict[str, Neighbours] = {"cause": (1, {*GRAMMAR.word_set("after because")})}
    more_rules = PREFIXES.union(phrases.RULES, _FIRST_WORDS & _LAST_WORDS)
    for first, last in _PAIRS:
        word, step, other = (last, -1, first) if first in _FREQUENT else (first, 1, last)
        if word not in more_rules:
            found.setdefault(word, (step, set()))[1].add(other)
    return found


NEIGHBOURS = _neighbours()
