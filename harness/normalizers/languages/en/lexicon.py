"""Words that have one reading whatever stands around them."""

from itertools import groupby

from harness.normalizers.cache import compiled
from harness.normalizers.changes import Log, record
from harness.normalizers.languages.en.spelling import american
from harness.normalizers.languages.en.tables import COMPOUND_LISTS, WORD_LISTS


def _word_pairs(section: str) -> list[str]:
    """Return rows such as `road = map` as "road map" and "road maps"."""
    rows = (row.split(" = ") for row in COMPOUND_LISTS.rows(section))
    pairs = [f"{a} {b}" for firsts, rest in rows for a in firsts.split(", ") for b in rest.split()]
    singular = (pair for pair in pairs if not pair.endswith(("s", "ed")))
    return pairs + [pair + ("es" if pair.endswith(("sh", "ch", "x")) else "s") for pair in singular]


def _without_repeats(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


FILLERS = WORD_LISTS.mapping("fillers")
_SOUNDS = {_without_repeats(word): word for word in (*FILLERS, "oh", "mhm")}
_SOUND_LETTERS = "".join({*"".join(_SOUNDS)})
_CLITICS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_CLITIC_ENDINGS = tuple(_CLITICS)
_MOST_CLITICS = 3
_REPLACEMENTS = {
    word: (rule, replacement)
    for rule in ("contraction", "informal", "abbreviation")
    for word, replacement in WORD_LISTS.mapping(rule).items()
}

_REPLACEMENTS |= {pair.replace(" ", ""): ("compound", pair) for pair in _word_pairs("open")}
_ENDINGS = tuple(COMPOUND_LISTS.word_set("open endings"))
_OPEN_COMPOUND = f"([a-z]{{3,20}})({'|'.join(_ENDINGS)})"
_NEVER_SPELLED = frozenset({*FILLERS, *WORD_LISTS.mapping("title or place")})

PREFIXES = WORD_LISTS.word_set("prefixes")
COMPOUNDS = {pair: pair.replace(" ", "") for pair in _word_pairs("closed")}
COMPOUNDS |= WORD_LISTS.mapping("two words")


def _shortened(word: str) -> str:
    """Return a drawn-out sound as it is listed: "uuum" as "um", "ohh" as "oh"."""
    if word.strip(_SOUND_LETTERS) or word in FILLERS or word == "err" or len(word) == 1:
        return word
    return _SOUNDS.get(_without_repeats(word), word)


def spelled_word(letters: str) -> str:
    """Join letters into a word. E.R. is no filler, nor D.R. a doctor: they keep a dot."""
    return ".".join(letters) if _shortened(letters) in _NEVER_SPELLED else letters


def look_up(word: str, keep_fillers: bool = True, log: Log = None) -> list[str]:
    if word[0].isdigit() and word not in _REPLACEMENTS:
        return [word]
    if (sound := _shortened(word)) in FILLERS:
        rule, result = "filler", FILLERS[sound] if keep_fillers else ""
    elif sound != word:
        rule, result = "informal", sound
    elif word in _REPLACEMENTS:
        rule, result = _REPLACEMENTS[word]
    elif word.endswith(_ENDINGS) and (parts := compiled(_OPEN_COMPOUND).fullmatch(word)):
        rule, result = "compound", " ".join([*look_up(parts[1], keep_fillers), parts[2]])
    elif "'" not in word:
        rule, result = "spelling", american(word)
    elif word.endswith(_CLITIC_ENDINGS) and word.count("'") <= _MOST_CLITICS:
        clitic = next(filter(word.endswith, _CLITICS))
        stem = word.removesuffix(clitic)
        if not stem or word == "ain't" or stem.endswith("'"):  # ain't: am, is, are, has or have
            return [word]
        rule, result = "contraction", " ".join([*look_up(stem, keep_fillers), _CLITICS[clitic]])
    elif word.endswith("'s") and word.count("'") == 1 and _shortened(word[:-2]) not in FILLERS:
        rule, result = "spelling", " ".join(look_up(word[:-2])) + "'s"
    else:
        return [word]
    if log is not None:
        record(log, rule, word, result)
    return result.split()
