"""Each row's own language: that of its `language` field, or else that of the settings."""

from collections import defaultdict
from dataclasses import replace

from harness.normalizers import Normalizer, stated_language
from harness.scoring.settings import Settings
from harness.transcripts.model import LANGUAGE, Transcripts


def normalizer_for(language: str, settings: Settings) -> Normalizer:
    return replace(settings, language=language).get_normalizer()


def row_normalizers(references: Transcripts, settings: Settings) -> list[Normalizer]:
    """Return the normalizer of each row."""
    if LANGUAGE not in references.fields:
        return [settings.get_normalizer()] * len(references)
    cells = [cell if isinstance(cell, str) else "" for cell in references.fields[LANGUAGE]]
    found = {
        cell: normalizer_for((cell and stated_language(cell)) or settings.language, settings)
        for cell in set(cells)
    }
    return list(map(found.__getitem__, cells))


def tokens_by_language(references: Transcripts, settings: Settings) -> dict[str, str]:
    """Return each language of the references, in order, with what N counts in it."""
    texts: dict[str, list[str]] = defaultdict(list)
    if LANGUAGE in references.fields and len(references):
        for each, text in zip(row_normalizers(references, settings), references.texts, strict=True):
            texts[each.language].append(text)
    else:
        texts[settings.get_normalizer().language] = references.texts
    return {code: normalizer_for(code, settings).token(texts[code]) for code in sorted(texts)}
