"""Numbers and text as people read them, the same in the terminal, Markdown and HTML."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from harness.transcripts.counts import MIXED, Counts, Score

UNDEFINED = "undefined"
NOTHING = "(nothing)"
_HIDDEN = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"

_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?"
    r"|(?:api|access|account|secret|private|subscription)[_-]?key)"
)
_VALUE = r"""(?:"[^"]*"|'[^']*'|[^\s&]*[^\s&'",;.)}])"""
_SCHEME = r"(?:[a-z\d](?::[/\\]+|:?//)|(?:postgres(?:ql)?|psycopg2?|mysql):)"
_USER = r"(?![a-z]:[/\\])[^\s/\\:\[]{0,99}:(?!//)"
_HOST = r"(?:localhost|[\w.-]{1,99}(?:/|:\d+\b|\.[a-z]{2,}\b)|\d+(?:\.\d+){3})"
# Each pattern is what stays, in a group, and then the secret.
_SECRETS = (
    # An address may be malformed, or cut short before its @. A port is no password.
    rf"({_SCHEME}{_USER})(?:\S{{0,999}}(?=@)|(?!\d+\b)(?:[^@\n]{{0,64}}(?=@)|[^\s/'\"]+))",
    rf"((?<![^\s'\"=(])[\w.-]{{1,99}}:)(?!//)\S{{1,200}}(?=@{_HOST})",
    r"(https?://)[\w-]{16,}(?=@)",
    rf"({_SECRET_NAME}(?: ?= ?|[\"']: ?)|[?&](?:key|sig|[\w-]{{0,20}}signature)=){_VALUE}",
    rf"(--[\w-]{{0,40}}{_SECRET_NAME} |(?:password|api[_-]?key|-key|-token): ?){_VALUE}",
    rf"(authorization[:=] ?(?:(?:bearer|basic|token) )?){_VALUE}",
)


def percent(rate: float | None, digits: int = 2) -> str:
    """Return a rate as a percentage. Only an exact 0% or 100% is shown as one."""
    if rate is None:
        return UNDEFINED
    step, value = 10**-digits, 100 * rate
    if 0 < value < step:
        return f"<{step:.{digits}f}%"
    if value != 100 and abs(value - 100) < step:
        value = 100 + (step if value > 100 else -step)
    return f"{value:.{digits}f}%"


def points(delta: float | None) -> str:
    """Return a difference of rates in percentage points, with enough digits to show it."""
    if delta is None:
        return UNDEFINED
    if delta == 0:
        return "0.00"
    digits = next((n for n in range(2, 8) if round(100 * delta, n)), 8)
    return f"{100 * delta:+.{digits}f}"


def share(part: int, whole: int) -> str:
    """Return one cause's share of a change: "against" if it opposes it, "all" if it exceeds it."""
    if not whole:
        return ""
    if part * whole < 0:
        return "against"
    return "all" if part / whole > 1 else percent(abs(part / whole), 1)


def span(interval: tuple[float, float] | None, show: Callable[[float], str] = points) -> str:
    return " to ".join(map(show, interval)) if interval else "too few units"


def confidence(level: float) -> str:
    return f"{100 * (1 - level):g}%"


def listed(items: Sequence[str], most: int = 4) -> str:
    """Return "a, b and c", or "a, b, c and 9 more"."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def day_and_time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def probability(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3g}"


def main_value(score: Score) -> float | None:
    """Return the headline rate, which `score.title` names."""
    return score.measures.get("der") if score.rate == "der" else score.wer


def rate(score: Score) -> str:
    return percent(main_value(score))


def tokens(score: Score) -> str:
    """Return what the headline rate's denominator counts, such as "words"."""
    if score.rate == "der":
        return "seconds"
    return "words and characters" if score.token == MIXED else f"{score.token}s"


def edits(counts: Counts) -> str:
    """Return S, D, I and N; nothing for a score of speaker turns without words."""
    if isinstance(counts, Score) and counts.rate == "der":
        return ""
    return (
        f"S={counts.substitutions} D={counts.deletions} I={counts.insertions} "
        f"N={counts.reference_words}"
    )


def unpaired(score: Score) -> str:
    """Say how many outputs were missing or extra, if any were."""
    notes = [f"{score.missing:,} missing, scored as empty"] if score.missing else []
    return "; ".join(notes + ([f"{score.extra:,} extra, ignored"] if score.extra else []))


def printable(text: str) -> str:
    """Return the text with control characters and direction overrides made visible."""
    return text if text.isprintable() else re.sub(_HIDDEN, lambda m: ascii(m[0])[1:-1], text)


def masked(text: str) -> str:
    """Return the text with `***` for each password, key or token in it."""
    if "=" in text or ":" in text or "--" in text:
        for pattern in _SECRETS:
            text = re.sub(pattern, r"\1***", text, flags=re.IGNORECASE)
    return text


def is_secret(name: str) -> bool:
    """Whether a value under this name, such as `api_key`, is a secret."""
    return bool(name) and re.search(f"{_SECRET_NAME}$", name, re.IGNORECASE) is not None


def key_values(meta: Mapping[str, str], separator: str = ", ") -> str:
    """Return `key=value` for each entry, with the whole value of a secret masked."""
    return separator.join(f"{k}={'***' if is_secret(k) else value}" for k, value in meta.items())


def clipped(text: str, characters: int) -> str:
    return text if len(text) <= characters else text[: characters - 1] + "…"
