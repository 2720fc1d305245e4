"""Unicode form, case and punctuation: the rules of `basic`, right for every script."""

import unicodedata
from functools import partial
from itertools import pairwise

from harness.normalizers.cache import compiled, translation
from harness.normalizers.changes import TextRule, substitution
from harness.normalizers.tables import LANGUAGES
from harness.normalizers.unspaced import is_unspaced

_MARKS_IN_A_ROW = 30
"""Unicode's own limit for stream-safe text. Sorting a longer run would take quadratic time."""

_INVISIBLE = "\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u3164\uffa0"
_LOOK_ALIKES = {
    **dict.fromkeys("’‘‛ʼ´`′＇｀׳", "'"),
    **dict.fromkeys("‐‑‒–−﹣־", "-"),
    **dict.fromkeys("™℠", " "),  # their compatibility forms would add letters to the word
    **dict.fromkeys("՛՜՞", ""),  # Armenian writes these punctuation marks inside the word
    **{"״": '"', "″": '"', "⁄": "/", "∕": "/", "٪": "%", "٫": ".", "٬": ",", "˚": "°"},
    "，": ";",  # unlike ",", never part of a number
}
_SPOKEN_SIGNS = "°§‰"
_JOINED_FORMS = LANGUAGES.mapping("joined forms")
_SHARP_S_WORDS = LANGUAGES.word_set("sharp s")


def _plain_form(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    category = unicodedata.category(character)
    if (
        category in ("Cf", "Cc")
        or character in _INVISIBLE
        or unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    ):
        return " " if character.isspace() else ""
    form = unicodedata.normalize("NFKC", character)
    if form == character:
        return form
    form = "".join(map(_plain_form, form))
    if category == "Sk":  # a lone accent
        return " "
    return f" {form} " if category == "No" else form  # 2½ is not 21/2, nor 10² 102


_plain_forms = translation(_plain_form)
_mark_map = translation(lambda character: "m" if unicodedata.combining(character) else " ")


def compose(text: str) -> str:
    if len(text) > 4 * _MARKS_IN_A_ROW:
        runs = compiled(f"m{{{_MARKS_IN_A_ROW}}}(?=m)").finditer(_mark_map(text))
        cuts = [0, *(run.end() for run in runs), len(text)]
        return "".join(unicodedata.normalize("NFC", text[a:b]) for a, b in pairwise(cuts))
    return unicodedata.normalize("NFC", text)


def unicode_form(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.replace("`", "'")
    if "\u200d" in text:
        for sequence, letter in _JOINED_FORMS.items():
            text = text.replace(sequence + "\u200d", letter)
    text = compose(_plain_forms(text))
    text = text.replace("\u0e40\u0e40", "\u0e41")  # two Thai "e" look just like one "ae"
    if "\u0e4d" in text or "\u0ecd" in text:
        # Thai and Lao "am" is one letter, however it and its tone mark were typed.
        text = compiled("\u0e4d([\u0e48-\u0e4b]?)\u0e32").sub("\\1\u0e33", text)
        text = compiled("\u0ecd([\u0ec8-\u0ecb]?)\u0eb2").sub("\\1\u0eb3", text)
    return text


def fold_case(text: str, dotless_i: bool = False) -> str:
    if dotless_i:
        text = text.replace("I", "ı")
    text = text.lower()
    if text.isascii():
        return text
    if "ß" in text:
        text = compiled(r"\w+").sub(
            lambda word: word[0] if word[0] in _SHARP_S_WORDS else word[0].casefold(), text
        )
    text = "ß".join(part.casefold() for part in text.split("ß"))
    if "σ" in text:
        text = compiled(r"(?<=[α-ωά-ώ])σ(?![α-ωά-ώ])").sub("ς", text)
    if "\u0307" in text:
        text = compiled("i\u0307+").sub("i", text)
    return compose(text)


def _separate(character: str) -> str:
    if character.isascii():
        return character
    category = unicodedata.category(character)
    if category == "Sc":
        return character
    if category == "Sm" or character in _SPOKEN_SIGNS:
        return f" {character} "
    if category[0] in "PS":
        return ";"
    return f" {character} " if is_unspaced(character) else character


separate = translation(_separate)
"""Reduces other punctuation to ";", and sets signs and unspaced characters apart."""

CURRENCY_SIGNS = "$¢£¤¥֏؋৳฿៛\u20a0-\u20c0"
PUNCTUATION = r"""!"'()*,\-./:;<>?\[\\\]^_`{|}~"""
_LETTER = rf"[^\s\d{PUNCTUATION}{CURRENCY_SIGNS}%&+=#@]"

_drop_punctuation = substitution(
    rf"""(?x) [{PUNCTUATION}] (?<! \d[.,:/'](?=\d) )  # inside a number
    (?<! (?<![^\s(;])-(?=[{CURRENCY_SIGNS}]?\.?\d) )  # a minus sign
    (?<! (?<!\S)["'\[]-(?=[{CURRENCY_SIGNS}]?\.?\d) )  # one that opens a quotation
    (?<! (?<![^\s(;\-{CURRENCY_SIGNS}])\.(?=\d) )  # .5
    (?<! (?:{_LETTER}|\d)'(?={_LETTER}) )  # inside a word
    (?<! (?<!\S)[<>](?!\S) )  # a comparison
    """,
    " ",
)
_set_signs_apart = substitution(rf"[{CURRENCY_SIGNS}%&+=#@]", r" \g<0> ")
_sign_to_number = substitution(rf"-([{CURRENCY_SIGNS}])", r" \1-")


def punctuation(text: str) -> str:
    if (text := separate(text)).isalpha():
        return text
    text = _drop_punctuation(text)
    return _set_signs_apart(_sign_to_number(text) if "-" in text else text)


ELIDED = "c d j l m n s t qu jusqu lorsqu puisqu quelqu un all dall dell nell sull quell quest"
JOIN_ELISION: TextRule = (
    "elision",
    substitution(
        rf"(?i)(?<![\w'‘’])({ELIDED.replace(' ', '|')})(?: ?['’] |(?<!un)(?<!all) ['’])"
        r"(?=[aeiouhyàâèéêìîòôùœ])",
        r"\1'",
    ),
)
"""Undoes a tokenizer's split of l'hôtel."""


def form_and_case(language: str) -> list[TextRule]:
    dotless_i = language in LANGUAGES.word_set("dotless i")
    return [("unicode", unicode_form), ("case", partial(fold_case, dotless_i=dotless_i))]
