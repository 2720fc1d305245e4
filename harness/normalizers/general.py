"""`basic` for any language, and `standard` and `verbatim` for all but English."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from harness.normalizers.cache import Cache, compiled
from harness.normalizers.changes import Log, Step, apply_steps
from harness.normalizers.characters import CURRENCY_SIGNS, form_and_case, punctuation
from harness.normalizers.language import UNDETERMINED
from harness.normalizers.scripts import script_steps
from harness.normalizers.tables import mapping, word_set
from harness.normalizers.tags import drop_tags

_HAN = "([\u4e00-\u9fff]+)"
_NUMBER = r"-?\.?[0-9]+(?:[.,][0-9]+)*"
_SIGNS = f"[{CURRENCY_SIGNS}%]"
_SIGN_FIRST = rf"(?<!\S)(?:{_NUMBER}(?: +{_SIGNS})+|({_SIGNS}) +({_NUMBER})(?!\S)(?! +{_SIGNS}))"

_PERSIAN_AFFIX = r"(?:(?<=\bمي)|(?<=\bنمي)) +(?=[ا-گ])|(?<=[ا-گ]) +(?=هاي?\b)"


def _join_persian_affixes(text: str) -> str:
    """They are written with a space, a zero-width non-joiner or nothing, as the writer pleases."""
    return compiled(_PERSIAN_AFFIX).sub("", text) if "مي " in text or " ها" in text else text


def _reader(of_chunks: list[Step], of_text: list[Step]) -> Callable[..., list[str]]:
    """Apply steps to each piece between white space, once for each distinct one, then to all."""
    known_chunk = Cache[str, str](partial(apply_steps, of_chunks, log=None)).__getitem__

    def by_chunk(text: str, log: Log = None) -> str:
        each = known_chunk if log is None else partial(apply_steps, of_chunks, log=log)
        return apply_steps(of_text, " ".join(map(each, text.split())), log)

    known_stretch = Cache[str, str](by_chunk).__getitem__

    def words(text: str, log: Log = None) -> list[str]:
        if text.isascii() or log is not None or len(pieces := compiled(_HAN).split(text)) == 1:
            return by_chunk(text, log).split()
        # A Chinese sentence is one chunk and never recurs, but what stands between its Han
        # characters does, and no step changes those or looks past them.
        found: list[str] = []
        for at, piece in enumerate(pieces):
            found += piece if at % 2 else known_stretch(piece).split()
        return found

    return words


def basic_words(language: str) -> Callable[..., list[str]]:
    return _reader([*form_and_case(language), ("punctuation", punctuation)], [])


def _number_format(language: str) -> Callable[[str], str]:
    """Remove group separators, and write the language's own decimal separator."""
    comma = language in word_set("languages", "decimal comma")
    point, group = ",." if comma else ".,"
    groups = "[.,']" if language == UNDETERMINED else f"[{group}']"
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
        if comma or language == UNDETERMINED:
            text = compiled(spaced).sub(lambda match: match[0].replace(" ", ""), text)
        text = compiled(r"[0-9]+(?:[.,'][0-9]+)*").sub(one_number, text)
        return (
            compiled(_SIGN_FIRST).sub(_sign_last, text) if compiled(_SIGNS).search(text) else text
        )

    return numbers


def _sign_last(match: re.Match[str]) -> str:
    return f"{match[2]} {match[1]}" if match[1] else match[0]


@lru_cache(32)
def standard_words(language: str, keep_fillers: bool) -> Callable[..., list[str]]:
    steps = [*form_and_case(language), *script_steps(language), ("punctuation", punctuation)]
    fillers = frozenset(mapping("languages", "fillers").get(language, "").split())

    def drop_fillers(text: str) -> str:
        words = text.split()
        return text if fillers.isdisjoint(words) else " ".join(w for w in words if w not in fillers)

    if fillers and not keep_fillers:
        steps.append(("filler", drop_fillers))
    before: list[Step] = [("tag", drop_tags)]
    after: list[Step] = [("number format", _number_format(language))]
    if language in ("fa", UNDETERMINED):
        after.append(("affix", _join_persian_affixes))
    read = _reader(steps, after)
    return lambda text, log=None: read(apply_steps(before, text, log), log)
