"""Optional marks, letter variants and native digits: rules that follow the script."""

import unicodedata

from harness.normalizers.changes import Step, compiled
from harness.normalizers.characters import Translation, compose
from harness.normalizers.tables import mapping

_ARABIC_MARKS = "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed"
_HEBREW_MARKS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_STRESS = "(?<=[аеёиоуыэюяіїєѐѝъ])[\u0300\u0301]+"
_HEBREW_ACRONYM = '(?<=[א-ת])"(?=[א-ת])'
_VIETNAMESE_TONES = {
    compose(first + tone + second): compose(first + second + tone)
    for first, second in ("oa", "oe", "uy")
    for tone in "\u0300\u0301\u0303\u0309\u0323"
}
_OLD_TONE_PLACE = rf"(?:{'|'.join(_VIETNAMESE_TONES)})\b"

_ascii_digits = Translation(lambda character: str(unicodedata.decimal(character, character)))


def script_steps(language: str) -> list[Step]:
    # Yiddish spells with the points that Hebrew leaves out.
    marks = f"[{_ARABIC_MARKS}{'' if language == 'yi' else _HEBREW_MARKS}]"
    variants = mapping("languages", "letter variants")
    for letter in mapping("languages", "distinct letters").get(language, "").split():
        del variants[letter]
    if language == "ro":
        variants |= {"ş": "ș", "ţ": "ț"}
    unify = Translation(lambda character: variants.get(character, character))

    def drop_marks(text: str) -> str:
        return compose(compiled(f"{marks}|{_STRESS}|{_HEBREW_ACRONYM}").sub("", text))

    def unify_letters(text: str) -> str:
        text = compiled(_OLD_TONE_PLACE).sub(lambda old: _VIETNAMESE_TONES[old[0]], unify(text))
        return compose(text)

    return [
        ("optional mark", drop_marks),
        ("letter variant", unify_letters),
        ("native digit", _ascii_digits),
    ]
