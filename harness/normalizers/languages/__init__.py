"""One folder or file for each language with rules of its own, named by its code."""

from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec

from harness.normalizers.changes import substitution
from harness.normalizers.language import UNDETERMINED, Language, primary_language
from harness.normalizers.tables import LANGUAGES

_CEDILLAS = {"ş": "ș", "ţ": "ț"}
# Written with a space, a zero-width non-joiner or nothing, as the writer pleases.
_PERSIAN_AFFIX = r"(?:(?<=\bمي)|(?<=\bنمي)) +(?=[ا-گ])|(?<=[ا-گ]) +(?=هاي?\b)"


@lru_cache(256)
def get_language(tag: str) -> Language:
    """Load the `LANGUAGE` of a code's folder. Without one, it has the shared rules alone."""
    code = primary_language(tag)
    if find_spec(f"{__name__}.{code}"):
        language: Language = import_module(f"{__name__}.{code}").LANGUAGE
        return language.regional(tag)
    affix = ("affix", substitution(_PERSIAN_AFFIX, ""))
    return Language(
        code,
        token="character" if code in LANGUAGES.word_set("unspaced") else "word",
        fillers=frozenset(LANGUAGES.mapping("fillers").get(code, "").split()),
        decimal_comma=code in LANGUAGES.word_set("decimal comma"),
        letter_variants=_CEDILLAS if code in ("ro", UNDETERMINED) else {},
        word_rules=[affix] if code in ("fa", UNDETERMINED) else [],
    )
