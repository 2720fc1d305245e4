"""Number words as digits. Amounts stay strings, as a written one can have a million digits."""

from harness.normalizers.languages.en.tables import NUMBERS

BREAK = ","
"""Stands for any punctuation after a number word: "twenty, five" is not 25."""

_SMALL = {word: value for value, word in enumerate(NUMBERS.rows("small"))}
_TENS = {word: 10 * value for value, word in enumerate(NUMBERS.rows("tens"), 2)}
ZEROS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_DECADES = {word[:-1] + "ies": f"{value}s" for word, value in _TENS.items()}
_DIGITS = {word: str(value) for word, value in _SMALL.items() if value < 10}
_DIGITS_AND_OH = _DIGITS | dict.fromkeys(("oh", "o", "nought", "naught"), "0")
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
NOUN_POINT = NUMBERS.word_set("before the noun point")
BEFORE_OH = NUMBERS.word_set("before oh")
ORDINALS = NUMBERS.mapping("ordinals")
CARDINALS = frozenset({*_SMALL, *_TENS, *ZEROS})
NUMBER_WORDS = frozenset({*CARDINALS, *ORDINALS, *_DECADES})
SPOKEN_WORDS = NUMBER_WORDS | {*_DIGITS_AND_OH, *_REPEATS, "point", "half", BREAK}
SPOKEN = "~"
"""Marks a spoken number below 100, until the rules for years and prices have seen it."""

_STAND_INS = {";": BREAK, "&": "and"}
"""A break and an "and" that no number takes in, as it may take in the real ones."""
_PADDING = ("",) * 5


def ordinal(digits: str) -> str:
    teen = digits[-2:-1] == "1"
    return digits + ("th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1], "th"))


def shift(amount: str, zeros: int) -> str:
    """Return the amount times a power of ten."""
    whole, _, decimals = amount.partition(".")
    whole = (whole + decimals[:zeros].ljust(zeros, "0")).lstrip("0") or "0"
    return f"{whole}.{decimals[zeros:]}" if decimals[zeros:] else whole


def _below_hundred(words: list[str], at: int) -> tuple[int, int]:
    """Return a value and the index after it, which is `at` itself if there is no number."""
    word = words[at]
    if word in _TENS:
        unit = _SMALL.get(words[at + 1], 0)
        if words[at - 1] in ("nineteen", "twenty") and words[at + 2] in ZEROS:
            unit = 0  # "In twenty twenty three hundred left"
        return (_TENS[word] + unit, at + 2) if 0 < unit < 10 else (_TENS[word], at + 1)
    return (_SMALL[word], at + 1) if word in _SMALL else (0, at)


def _hundreds(words: list[str], at: int) -> tuple[int, int]:
    value, end = _below_hundred(words, at)
    if words[end] != "hundred":
        return value, end
    value = 100 * (value if end > at else 1)
    start = end + 1 + (words[end + 1] == "and")
    rest, stop = _below_hundred(words, start)
    # In "one hundred and two hundred" the "two" starts the next number.
    # So does the first "five" in "eight hundred five five five".
    starts_next = words[stop] == "hundred" or (
        start == end + 1 and rest < 10 and words[stop] in _DIGITS_AND_OH
    )
    return (value + rest, stop) if rest and not starts_next else (value, end + 1)


def _cardinal(words: list[str], at: int) -> tuple[int, int]:
    value, end = _hundreds(words, at)
    if end == at:  # a bare "thousand"
        value = 1
    total = 0
    while (zeros := ZEROS.get(words[end], 0)) > 2:
        total += value * 10**zeros
        end += 1
        link = words[end] if words[end] in ("and", BREAK) else ""
        value, stop = _hundreds(words, end + bool(link))
        next_zeros = ZEROS.get(words[stop], 0)
        belongs = (
            0 < value < 1000
            and next_zeros < zeros
            and next_zeros != 2
            and not (link == "and" and (value >= 100 or next_zeros))
            and not (link == BREAK and value < 100 and not next_zeros)
            and not (zeros > 3 and words[stop] in ("point", "percent"))
        )
        if not belongs:
            return total, end
        end = stop
    return total + value, end


def _decimals(words: list[str], at: int) -> tuple[str, int]:
    """Return the digits after a "point" at this index."""
    if words[at] != "point":
        return "", at
    value, end = _below_hundred(words, at + 1)
    if value >= 10:  # "two point twenty five"
        return str(value), end
    end = at + 1
    while words[end] in _DIGITS_AND_OH:
        end += 1
    digits = "".join(_DIGITS_AND_OH[word] for word in words[at + 1 : end])
    return (digits, end) if digits else ("", at)


def _amount(words: list[str], at: int, written: bool) -> tuple[str, int]:
    """Return a whole number with its decimals or its half, and the scale that follows those."""
    if written:
        amount, end = words[at], at + 1
    elif words[at] in CARDINALS:
        value, end = _cardinal(words, at)
        amount = str(value)
    else:
        amount, end = "0", at + (words[at] != "point")
    scaled = ZEROS.get(words[end - 1], 0) if end > at else 0
    decimals, end = ("", end) if "." in amount else _decimals(words, end)
    if decimals and _decimals(words, end)[0]:  # version 3.1.4
        parts = [amount]
        while decimals:
            parts.append(decimals)
            decimals, end = _decimals(words, end)
        return " point ".join(parts), end
    if words[end : end + 3] == ["and", "a", "half"] and not decimals and "." not in amount:
        end += 3
        if scaled > 2:  # "a million and a half"
            return str(int(amount) + 5 * 10 ** (scaled - 1)), end
        decimals = "5"
    if decimals:
        amount = f"{amount}.{decimals}"
    if decimals or written:
        if words[end] == "hundred":
            amount, end = shift(amount, 2), end + 1
        if ZEROS.get(words[end], 0) > 2:
            amount, end = shift(amount, ZEROS[words[end]]), end + 1
    if words[end - 1] == "thousand" and ZEROS.get(words[end], 0) > 3:  # "five thousand million"
        amount, end = shift(amount, ZEROS[words[end]]), end + 1
    return amount, end


def _starts_decimal(words: list[str], at: int) -> bool:
    """Return whether this is the "point" of "point five" or the "oh" of "oh point five"."""
    if words[at] == "point":
        return words[at - 1] not in NOUN_POINT and words[at + 1] in _DIGITS_AND_OH
    return words[at] in _DIGITS_AND_OH and _decimals(words, at + 1)[0] != ""


def _is_zero(words: list[str], at: int, result: list[str]) -> bool:
    """Return whether an "oh" is among digits."""
    before = sum(word[:1] == SPOKEN for word in result[-2:]) if result[-1][:1] == SPOKEN else 0
    before += words[at - 1] in BEFORE_OH
    after = 0
    if words[at + 1] in _DIGITS_AND_OH or words[at + 1] in _REPEATS:
        third = words[at + 2 + (words[at + 2] == "hundred")]  # "oh eight hundred one ..."
        after = 1 + (third in _DIGITS_AND_OH or words[at + 1] in _REPEATS)
    return before + after >= 2 and (before > 0 or not _DIGITS.keys().isdisjoint(words[at : at + 4]))


def _as_cardinals(words: list[str]) -> tuple[list[str], set[int]]:
    """Write ordinals as cardinals with a break after each, and return those breaks' indexes."""
    result: list[str] = []
    ends = set()
    for at, word in enumerate(words):
        if word not in ORDINALS:
            result.append(word)
            continue
        before = words[at - 1]
        duration = before in _TENS and words[at - 2] in ("a", "an")  # "a thirty second delay"
        count = before in _SMALL or (before.isdigit() and len(before) < 3)
        if word == "second" and (duration or count):
            result.append(word)
            continue
        # Not in "a million first responders" or "twenty twenty first quarter"
        continues = before in _TENS or before in ("hundred", "and") or ORDINALS[word] in ZEROS
        if not continues or words[at + 1] in ("quarter", "half"):
            result.append(";")
        result += (ORDINALS[word], ";")
        ends.add(len(result) - 1)
    return result, ends


def to_digits(phrase: list[str]) -> list[str]:
    words = [*phrase, *_PADDING]
    ordinal_ends: set[int] = set()
    if not ORDINALS.keys().isdisjoint(phrase):
        words, ordinal_ends = _as_cardinals(words)
    if words[0] == "between" and phrase.count("and") == 1 and "half" not in phrase:
        words[words.index("and")] = "&"  # this one belongs to "between"
    result = [""]
    at = 0
    while word := words[at]:
        end = at + 1
        written = word[0].isdigit() and word.replace(".", "", 1).isdigit()
        if word == "a" and words[end] in ZEROS:
            word = "a" if end + 1 in ordinal_ends else ""
        elif word == "half" and words[end] == "a" and words[at + 2] in ZEROS:
            word, end = shift("0.5", ZEROS[words[at + 2]]), at + 3
        elif written or word in CARDINALS or _starts_decimal(words, at):
            word, end = _amount(words, at, written)
            if end in ordinal_ends and word.isdigit():
                word = ordinal(word)
            elif not written and len(word) < 3:
                word = SPOKEN + word
        elif word in _DECADES:
            word = SPOKEN + _DECADES[word]
        elif word in _REPEATS and words[end] in _DIGITS_AND_OH:
            among_digits = result[-1][:1] == SPOKEN or words[end + 1] in _DIGITS_AND_OH
            if among_digits or words[end + 1] in _REPEATS or word != "double":
                word, end = f"{SPOKEN}{_DIGITS_AND_OH[words[end]]} " * _REPEATS[word], end + 1
        elif word in _DIGITS_AND_OH and _is_zero(words, at, result):
            word = SPOKEN + "0"
        result += _STAND_INS.get(word, word).split()
        at = end
    return result[1:]
