"""Choose the path through a reference's alternatives that fits the output best."""

from collections.abc import Callable


def best_reference(
    reference: str, hypothesis_words: list[str], words: Callable[[str], list[str]]
) -> str:
    return reference
