"""Text that both databases can hold.

PostgreSQL refuses NUL, and both refuse a lone surrogate, which a file's name may have. These are
stored as U+FFFF and four hexadecimal digits, and so is U+FFFF itself.
"""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Dialect, Text, TypeDecorator


def escape(text: str) -> str:
    if text.isascii() and "\0" not in text:
        return text
    return re.sub("[\0\ud800-\udfff\uffff]", lambda found: f"\uffff{ord(found[0]):04x}", text)


def unescape(text: str) -> str:
    if "\uffff" not in text:
        return text
    return re.sub("\uffff([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), text)


def escape_all(texts: Sequence[str | None]) -> Sequence[str | None]:
    joined = "".join(filter(None, texts))
    return texts if escape(joined) == joined else [text and escape(text) for text in texts]


def unescape_all(texts: Sequence[Any]) -> Sequence[Any]:
    if "\uffff" not in "".join(filter(None, texts)):
        return texts
    return [text and unescape(text) for text in texts]


class FreeText(TypeDecorator[str]):
    """A text column for whatever a user wrote."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and escape(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and unescape(value)
