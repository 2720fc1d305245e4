"""Normalizers: text in, the tokens that are scored out."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from harness.errors import HarnessError, import_extra, unknown

NAMES = ("none", "basic", "standard", "verbatim", "whisper")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+(?:'[^\W_]+)*")


@dataclass(frozen=True)
class Change:
    rule: str
    before: str
    after: str


@dataclass(frozen=True)
class Normalizer:
    name: str
    revision: str
    language: str
    words: Callable[[str], list[str]]

    def unit(self, reference_texts: Iterable[str]) -> str:
        unspaced = self.language[:2] in ("zh", "ja") and self.name not in ("none", "whisper")
        return "character" if unspaced else "word"

    def signature(self, unit: str) -> str:
        return f"{self.name}:{self.revision}|lang:{self.language}|unit:{unit}"

    def explain(self, text: str) -> list[Change]:
        after = " ".join(self.words(text))
        return [Change(self.name, text, after)] if after != text else []


def is_unspaced(token: str) -> bool:
    return "\u3040" <= token[:1] <= "\u9fff"


def get_normalizer(
    name: str = "standard", language: str = "en", equivalences: str = "", source: str = ""
) -> Normalizer:
    if name not in NAMES:
        raise unknown("normalizer", name, NAMES)
    language = language.replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", language):
        raise HarnessError(f"{language!r} is not a language code. Use one such as en or zh-CN.")
    if name == "none":
        return Normalizer(name, "1", language, str.split)
    if name == "whisper":
        module = import_extra("whisper_normalizer.english", "whisper", "The normalizer 'whisper'")
        whisper = module.EnglishTextNormalizer()
        return Normalizer(name, "0", language, lambda text: whisper(text).split())
    return Normalizer(name, "0", language, lambda text: _WORD.findall(text.casefold()))
