"""sclite's notation for a reference with several right readings: `{ a / b / @ }` and `(word)`."""

import re

from harness.transcripts import limits
from harness.transcripts.errors import HarnessError

Choice = tuple[list["Item"], ...]
"""The branches of one set of alternatives. An optional word has an empty second branch."""
Item = str | Choice

_MARK = re.compile(r"[{}(@]")
_OPTIONAL = re.compile(r"\([^()]+\)")


def has_notation(text: str) -> bool:
    """Whether `text` means something else in sclite's notation than as plain text."""
    return _MARK.search(text) is not None and (
        "{" in text
        or "}" in text
        or any(word == "@" or _OPTIONAL.fullmatch(word) for word in text.split())
    )


def parse(text: str) -> list[Item]:
    """Return the words and choices of `text`. Outside braces, a slash is plain text."""
    open_choices: list[list[list[Item]]] = [[[]]]
    count = 0
    for match in re.finditer(r"[{}]|[^\s{}]+", text):
        token = match[0]
        if token == "{":
            open_choices.append([[]])
            count += 1
        elif token == "}":
            if len(open_choices) == 1:
                raise HarnessError("a '}' closes nothing. Write alternatives as { a / b }")
            branches = open_choices.pop()
            open_choices[-1][-1].append(tuple(branches))
        else:
            branches = open_choices[-1]
            for n, word in enumerate(token.split("/") if len(open_choices) > 1 else [token]):
                if n:
                    branches.append([])
                    count += 1
                if _OPTIONAL.fullmatch(word):
                    branches[-1].append(([word[1:-1]], []))
                    count += 1
                elif word not in ("", "@"):
                    branches[-1].append(word)
        _check_size(count, len(open_choices) - 1)
    if len(open_choices) > 1:
        raise HarnessError("a '{' is never closed. Write alternatives as { a / b }")
    return open_choices[0][0]


def first_reading(items: list[Item]) -> list[str]:
    """Return the words of each first alternative, optional words included."""
    return [
        word
        for item in items
        for word in ([item] if isinstance(item, str) else first_reading(item[0]))
    ]


def _check_size(count: int, depth: int) -> None:
    if count > limits.ALTERNATIVES:
        raise HarnessError(
            f"more alternatives and optional words than the limit of {limits.ALTERNATIVES:,}. "
            "Split the transcript into segments"
        )
    if depth > limits.ALTERNATIVES_DEPTH:
        raise HarnessError(
            f"alternatives are nested deeper than the limit of {limits.ALTERNATIVES_DEPTH}. "
            "List them side by side"
        )
