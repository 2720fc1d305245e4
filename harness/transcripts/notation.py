"""sclite's notation for a reference with several right readings: `{ a / b / @ }` and `(word)`.

Our own addition: a backslash makes the next of `{ } / ( @ \\` plain text.
"""

import re
from collections.abc import Iterable

from harness.transcripts import limits
from harness.transcripts.errors import HarnessError

Choice = tuple[list["Item"], ...]
"""The branches of one set of alternatives. An optional word has an empty second branch."""
Item = str | Choice

_MARK = re.compile(r"[{}(@\\]")
_SPECIAL = r"[{}/(@\\]"
_ESCAPED = re.compile(rf"\\({_SPECIAL})")
_TOKEN = re.compile(rf"[{{}}]|(?:\\{_SPECIAL}|[^\s{{}}])++")
_BRANCH_TOKEN = re.compile(rf"/|(?:\\{_SPECIAL}|[^/])++")
_OPTIONAL = re.compile(r"\([^()]+\)")


def has_notation(text: str) -> bool:
    """Whether `text` means something else in sclite's notation than as plain text."""
    return _MARK.search(text) is not None and (
        "{" in text
        or "}" in text
        or _ESCAPED.search(text) is not None
        or any(word == "@" or _OPTIONAL.fullmatch(word) for word in text.split())
    )


def parse(text: str) -> list[Item]:
    """Return the words and choices of `text`. Outside braces, a slash is plain text."""
    open_choices: list[list[list[Item]]] = [[[]]]
    count = 0
    for match in _TOKEN.finditer(text):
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
            for word in _BRANCH_TOKEN.findall(token) if len(open_choices) > 1 else [token]:
                if word == "/" and len(open_choices) > 1:
                    branches.append([])
                    count += 1
                elif _OPTIONAL.fullmatch(word):
                    branches[-1].append(([_ESCAPED.sub(r"\1", word[1:-1])], []))
                    count += 1
                elif word != "@":
                    branches[-1].append(_ESCAPED.sub(r"\1", word) if "\\" in word else word)
        _check_size(count, len(open_choices) - 1)
    if len(open_choices) > 1:
        raise HarnessError("a '{' is never closed. Write alternatives as { a / b }")
    return open_choices[0][0]


def any_of(references: Iterable[str]) -> str:
    """Return the notation for a choice among plain texts. Blank ones count only if all are."""
    texts = dict.fromkeys(" ".join(text.split()) for text in references if text.strip())
    if len(texts) < 2 and not any(map(has_notation, texts)):
        return "".join(texts)
    return "{ " + " / ".join(re.sub(_SPECIAL, r"\\\g<0>", text) for text in texts) + " }"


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
