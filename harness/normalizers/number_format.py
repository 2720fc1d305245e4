"""One way to write digits: no group separators, and signs after the amount."""

import re
from collections.abc import Callable

from harness.normalizers.cache import compiled
from harness.normalizers.characters import CURRENCY_SIGNS

_NUMBER = r"-?\.?[0-9]+(?:[.,][0-9]+)*"
_SIGNS = f"[{CURRENCY_SIGNS}%]"
_SIGN_FIRST = rf"(?<!\S)(?:{_NUMBER}(?: +{_SIGNS})+|({_SIGNS}) +({_NUMBER})(?!\S)(?! +{_SIGNS}))"


def number_format(comma: bool, known: bool) -> Callable[[str], str]:
    """`comma` says whether the decimal separator is a comma, and `known` whether that is sure."""
    point, group = ",." if comma else ".,"
    groups = f"[{group}']" if known else "[.,']"
    # Only groups of three, or Indian groups of two: "1.5" and "3.10.2024" are something else.
    grouped = rf"[1-9][0-9]{{0,2}}({groups})(?:[0-9]{{2,3}}\1)*[0-9]{{3}}(?:[.,][0-9]+)?"
    spaced = r"(?<!\S)-?[1-9][0-9]{0,2}(?: +[0-9]{3}(?![0-9:/']))+"

    def one_number(match: re.Match[str]) -> str:
        number = match[0]
        if found := compiled(grouped).fullmatch(number):
            number = number.replace(found[1], "")
        is_decimal = number.count(group) == 1 and point not in number
        return number.replace(group, point) if is_decimal else number

    def numbers(text: str) -> str:
        if not compiled("[0-9]").search(text):
            return text
        if comma or not known:
            text = compiled(spaced).sub(lambda match: match[0].replace(" ", ""), text)
        text = compiled(r"[0-9]+(?:[.,'][0-9]+)*").sub(one_number, text)
        return (
            compiled(_SIGN_FIRST).sub(_sign_last, text) if compiled(_SIGNS).search(text) else text
        )

    return numbers


def _sign_last(match: re.Match[str]) -> str:
    return f"{match[2]} {match[1]}" if match[1] else match[0]
