"""Optional marks, letter variants and native digits: rules that follow the script."""

import unicodedata
from collections.abc import Mapping

from harness.normalizers.cache import compiled, translation
from harness.normalizers.changes import TextRule
from harness.normalizers.characters import compose, fold_case
from harness.normalizers.tables import LANGUAGES

_ARABIC_MARKS = "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed"
_HEBREW_MARKS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_STRESS = "(?<=[аеёиоуыэюяіїєѐѝъ])[\u0300\u0301]+"
_HEBREW_ACRONYM = '(?<=[א-ת])"(?=[א-ת])'
_VIETNAMESE_TONES = {
    compose(first + tone + second): compose(first + second + tone)
    for first, second in ("oa", "oe", "uy")
    for tone in "\u0300\u0301\u0303\u0309\u0323"
}
_OLD_TONE_PLACE = rf"(?:{'|'.join(_VIETNAMESE_TONES)})(?![a-zà-öø-ơưạ-ỹ])"

_ascii_digits = translation(lambda character: str(unicodedata.decimal(character, character)))


def script_rules(language: str, own_variants: Mapping[str, str]) -> list[TextRule]:
    # Yiddish spells with the points that Hebrew leaves out.
    marks = f"[{_ARABIC_MARKS}{'' if language == 'yi' else _HEBREW_MARKS}]"
    variants = LANGUAGES.mapping("letter variants")
    for letter in LANGUAGES.mapping("distinct letters").get(language, "").split():
        del variants[letter]
    variants |= own_variants
    unify = translation(lambda character: variants.get(character, character))

    def drop_marks(text: str) -> str:
        if text.isascii():
            return text
        bare = compiled(f"{marks}|{_STRESS}|{_HEBREW_ACRONYM}").sub("", text)
        # Letters that a mark kept apart may now compose, or fold differently.
        return text if bare == text else fold_case(bare)

    def unify_letters(text: str) -> str:
        if (unified := unify(text)) != text:
            text = compose(compiled("(?<=е)[\u0300\u0301\u0308]+").sub("", unified))
        return compiled(_OLD_TONE_PLACE).sub(lambda old: _VIETNAMESE_TONES[old[0]], text)

    return [
        ("optional mark", drop_marks),
        ("letter variant", unify_letters),
        ("native digit", _ascii_digits),
    ]
