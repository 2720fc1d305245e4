"""The signature of a score: all that shaped it. Only scores with equal signatures compare."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from harness.scoring import speakers
from harness.scoring.languages import normalizer_for, tokens_by_language
from harness.scoring.settings import Settings
from harness.transcripts.counts import MIXED, signature_parts
from harness.transcripts.model import Transcripts


def signature_of(references: Transcripts, settings: Settings) -> str:
    """Return the signature of any score on these references."""
    rate = speakers.headline(references) if references.segments else "wer"
    return signature_for(tokens_by_language(references, settings), settings, rate)


def signature_for(tokens: Mapping[str, str], settings: Settings, rate: str = "wer") -> str:
    """Return the signature of a score in these languages, given what N counts in each."""
    token = MIXED if len(set(tokens.values())) > 1 else min(tokens.values())
    return _signature(settings, sorted(tokens), token, rate)


@lru_cache(256)
def renewed(signature: str, settings: Settings) -> str:
    """Return what a stored signature would be today, given that the references are the same."""
    parts = signature_parts(signature)
    languages = parts.get("lang", settings.language).split("+")
    return _signature(settings, languages, token_of(signature), parts.get("rate", "wer"))


def with_parts(signature: str, parts: Iterable[str]) -> str:
    """Add what shaped the measures, such as `collar:5`."""
    return "|".join([signature, *sorted(set(filter(None, parts)))])


def token_of(signature: str) -> str:
    return signature_parts(signature).get("unit", "word")


def _signature(settings: Settings, languages: Iterable[str], token: str, rate: str) -> str:
    """Where the languages differ in a part, it lists them all: `lang:de+en`."""
    each = [signature_parts(normalizer_for(code, settings).signature(token)) for code in languages]
    parts = []
    for key in dict.fromkeys(key for own in each for key in own):
        values = [own.get(key, "") for own in each]
        parts.append(f"{key}:{'+'.join(values) if len(set(values)) > 1 else values[0]}")
    parts += ["rules:per-row"] * (len(each) > 1) + [f"rate:{rate}"] * (rate != "wer")
    return "|".join(parts)
