"""Words whose neighbours pick their reading: 's, 'd, St., Dr., prefixes and compounds."""

from collections.abc import Sequence

from harness.normalizers.changes import Log, record
from harness.normalizers.english.letters import LETTERS
from harness.normalizers.english.lexicon import look_up, word_pairs
from harness.normalizers.english.phrases import RULES as PHRASE_RULES
from harness.normalizers.english.phrases import VOCABULARY, Edit, Rule, rewrite
from harness.normalizers.english.units import SIGNS
from harness.normalizers.english.verbs import WORDS_NEEDED, verb_for
from harness.normalizers.tables import mapping, rows, word_set

_COMMON = word_set("english", "common")

_SUBJECTS = word_set("grammar", "subjects")
_NEVER_POSSESSED = word_set("grammar", "never possessed")
_SAINTS = word_set("english", "saints")
_TITLE_OR_PLACE = mapping("english", "title or place")
_PREFIXES = word_set("english", "prefixes")
_NEVER_PREFIXED = _COMMON | _PREFIXES | PHRASE_RULES.keys() | {*SIGNS.values()}
_KEPT_APART = frozenset(rows("english", "kept apart"))
_COMPOUNDS = {pair: pair.replace(" ", "") for pair in word_pairs("closed compounds")}
_COMPOUNDS |= mapping("english", "two words")


def _word(words: list[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _edit(rule: str, words: list[str], at: int, count: int, new: Sequence[str], log: Log) -> Edit:
    if log is not None:
        record(log, rule, " ".join(words[at : at + count]), " ".join(new))
    return at, at + count, new


def contraction(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    subject, clitic = words[at][:-2], words[at][-1]
    if subject not in _SUBJECTS and words[at] != "i'd":
        # "Maria's drawing" may be hers, so after a noun only a sure sign makes 's a verb.
        is_verb = clitic == "d" or _word(words, at + 1) in _NEVER_POSSESSED
        if not is_verb or not _is_plain(subject) or _word(words, at - 1) in _PREFIXES:
            return None
    verb = verb_for(subject, clitic, words[at + 1 : at + 1 + WORDS_NEEDED])
    return _edit("'s and 'd", words, at, 1, (subject, verb), log)


def _is_plain(word: str) -> bool:
    """Whether no rule has a use for the word, so that making or consuming it disturbs none."""
    return (
        word.isalpha()
        and word not in RULES
        and word not in VOCABULARY
        and look_up(word, keep_fillers=False) == [word]
    )


def _title_or_place(words: list[str], at: int, done: int, log: Log) -> Edit:
    """A title stands before a name, as in St. Lucia; a place after one, as in Baker St."""
    title, place = _TITLE_OR_PLACE[words[at]].split()
    before, after = _word(words, at - 1), _word(words, at + 1)
    name_before = before != "" and before not in _COMMON
    name_after = after[:1].isalpha() and after not in _COMMON
    if title == "saint":
        known = after.removesuffix("'s") in _SAINTS and not before[:1].isdigit()
        is_title = known or (name_after and not name_before)
    else:
        is_title = name_after or not name_before
    return _edit("abbreviation", words, at, 1, (title if is_title else place,), log)


def _compound(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    first = words[at]
    if compound := _COMPOUNDS.get(f"{first} {_word(words, at + 1)}"):
        return _edit("compound", words, at, 2, compound.split(), log)
    if first in _PREFIXES:
        return _prefix(words, at, log)
    return _letters(words, at, done, log) if first in LETTERS else _phrase(words, at, done, log)


def _phrase(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    return PHRASE_RULES[words[at]](words, at, done, log) if words[at] in PHRASE_RULES else None


def _prefix(words: list[str], at: int, log: Log) -> Edit | None:
    prefix, word = words[at], _word(words, at + 1)
    end, rest = at + 2, []
    # The word may yet have to be put together: "non u s b", "non e mail".
    rule = None if _PREFIXES.issuperset(words[at + 1 : at + 3]) else RULES.get(word)
    rule = rewrite if word in ("a", "i") else rule
    if rule and (edit := rule(words, at + 1, at + 1, None)):
        end, (word, *rest) = edit[1], edit[2]
    stutter = word.startswith(prefix) or _word(words, at - 1) in _PREFIXES  # "pre- previously"
    if stutter or len(word) < 3 or not word.isalpha() or word in _NEVER_PREFIXED:
        return None
    if f"{prefix} {word}" in _KEPT_APART:
        return None
    return _edit("compound", words, at, end - at, [*look_up(prefix + word), *rest], log)


def _letters(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    """The word that spelled letters make can have a rule of its own: "the c e o's been"."""
    edit = _phrase(words, at, done, log)
    if not edit or not edit[2]:
        return edit
    start, end, (*before, last) = edit
    rule = contraction if last.endswith("'s") else _compound if last in _PREFIXES else None
    if rule and (more := rule([last, *words[end : end + WORDS_NEEDED]], 0, 0, log)):
        return start, end + more[1] - 1, [*before, *more[2]]
    return edit


RULES: dict[str, Rule] = {
    **dict.fromkeys(LETTERS - {"a", "i"}, _letters),
    **dict.fromkeys([*(pair.split()[0] for pair in _COMPOUNDS), *_PREFIXES], _compound),
    **dict.fromkeys(_TITLE_OR_PLACE, _title_or_place),
}
