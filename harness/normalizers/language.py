"""BCP 47 language codes."""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.tables import mapping, word_set
from harness.transcripts.errors import HarnessError

UNDETERMINED = "und"

_CODE = (
    r"(?P<language>[a-z]{2,3})(?P<extension>-[a-z]{3})?(?P<script>-[a-z]{4})?"
    r"(?P<region>-[a-z]{2}|-[0-9]{3})?"
    r"(?P<rest>(?:-[a-z0-9]{5,8}|-[0-9][a-z0-9]{3})*(?:-[a-z](?:-[a-z0-9]{1,8})+)?)"
)


def canonical_language(code: str) -> str:
    """`zh_cn` as `zh-CN` and `eng` as `en`, so that one language has one signature."""
    if code in word_set("languages", "two letters"):
        return code
    if match := re.fullmatch(_CODE, str(code).lower().replace("_", "-")):
        language, extension, script, region, rest = match.groups("")
        language = mapping("languages", "aliases").get(language, language)
        if len(language) == 3 or language in word_set("languages", "two letters"):
            return language + extension + script.title() + region.upper() + rest
    raise HarnessError(
        f"{code!r:.80} is not a language code. Use a BCP 47 code such as en, en-GB, de or zh-CN."
    )


def primary_language(code: str) -> str:
    return code.partition("-")[0]


def likely_language(text: str) -> str:
    """For text that is not English. Only Turkish needs telling apart, for its capital I."""
    turkish = compiled("[ğĞıİşŞ]").search(text) and not compiled("[ăĂţŢțȚ]").search(text)
    return "tr" if turkish else UNDETERMINED
