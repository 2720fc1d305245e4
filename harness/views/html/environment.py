"""Jinja, set up so that users' text stays text and says nothing about their machine."""

import base64
import hashlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from inspect import getmembers, isfunction

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from harness import __version__
from harness.measures import get_measure
from harness.transcripts import wording
from harness.transcripts.errors import plural
from harness.views.blocks import Quote, TableBlock, pieces
from harness.views.html import charts

MAX_CHARACTERS = 1000
"""Of any one name or note."""
MAX_QUOTE = 60

_FOLDERS = re.compile(
    r"""(?<![^\s'"=(])(?:file:/*)?(?:/|[A-Za-z]:[\\/]|\\\\)(?:[^\s/\\<>]+[/\\])+"""
)


def render(template: str, **values: object) -> Markup:
    return Markup(_environment(has_names=True).get_template(f"{template}.html.j2").render(values))


def macro(template: str, name: str) -> Callable[..., Markup]:
    """Return a template's macro, which is quicker to call many times than a template."""
    jinja = _environment(has_names=template != "passage")
    found: Callable[..., Markup] = getattr(jinja.get_template(f"{template}.html.j2").module, name)
    return found


@cache
def _environment(has_names: bool) -> Environment:
    """A passage holds only transcript, so its many words skip the check of names and notes."""
    jinja = Environment(
        loader=PackageLoader("harness.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_for_sharing if has_names else None,
    )
    jinja.filters.update(getmembers(wording, isfunction), plural=plural, transcript=transcript)
    jinja.filters.update(number="{:,}".format, signed="{:+,}".format, digest=_digest)
    jinja.globals.update(version=__version__, charts=charts, get_measure=get_measure, censor=str)
    jinja.globals.update(
        asset=_asset, column_classes=_column_classes, pieces=pieces, percent=wording.percent
    )
    return jinja


@lru_cache(2**12)
def transcript(text: str, characters: int) -> Markup:
    """Return what was said as HTML. It stays whole even where it looks like a path."""
    return escape(wording.printable(wording.clipped(" ".join(text.split()), characters)))


@pass_context
def _for_sharing(context: Context, value: object) -> object:
    """Return a value without secrets, the folders of absolute paths, or withheld text."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    if isinstance(value, Quote):
        return Markup("<bdi>{}</bdi>").format(transcript(value, MAX_QUOTE))
    if value == wording.UNDEFINED:
        return "n/a"
    text = _FOLDERS.sub("", wording.masked(context["censor"](value)[: 4 * MAX_CHARACTERS]))
    return wording.printable(wording.clipped(text, MAX_CHARACTERS))


def _column_classes(table: TableBlock) -> list[str]:
    """Return each column's style: its alignment, and the quarters of a phone's width it takes."""
    classes = []
    for n, numeric in enumerate(table.numeric):
        longest = max(sum(map(len, pieces(row.cells[n]))) for row in table.rows)
        quarters = "four" if longest > 22 else "two" if longest > 9 else ""
        classes.append(f"{'n' * numeric} {quarters}".strip())
    return classes


def _asset(name: str) -> Markup:
    return Markup((files("harness.templates") / name).read_text("utf-8"))


def _digest(text: str) -> Markup:
    return Markup(base64.b64encode(hashlib.sha256(text.encode()).digest()).decode())
