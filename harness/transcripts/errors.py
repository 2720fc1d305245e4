"""The error that users see, and helpers for wording it."""

import importlib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from types import ModuleType


class HarnessError(ValueError):
    """Bad input or usage. The message names what is at fault and how to fix it."""


def first_few(values: Sequence[object], limit: int = 5) -> str:
    """`'a', 'b', 'c', ...`: enough of a long list to find the cause."""
    shown = [repr(value)[:80] for value in values[:limit]]
    return ", ".join(shown + ["..."] * (len(values) > limit))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unknown(kind: str, name: str, known: Iterable[str], where: str = "") -> HarnessError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = sorted(known)
    folded = {each.casefold(): each for each in names}
    if nearest := get_close_matches(str(name).casefold(), folded, n=1, cutoff=0.5):
        remedy = f"Did you mean {folded[nearest[0]]!r}?"
    else:
        remedy = f"Choose from {first_few(names, 20)}." if names else "There are none."
    return HarnessError(f"no {kind} {name!r}{f' in {where}' if where else ''}. {remedy}")


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise HarnessError(
            f"{purpose} needs the {extra!r} extra. "
            f'Run: pip install "asr-harness[{extra}]" (in a checkout: pip install ".[{extra}]")'
        ) from error
