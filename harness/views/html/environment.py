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
from harness.views.blocks import Quote, pieces
from harness.views.html import charts

MAX_CHARACTERS = 1000
"""Of any one name or note."""
MAX_QUOTE = 60

_FOLDERS = re.compile(
    r"""(?<![^\s'"=(])(?:file:/*)?(?:/|[A-Za-z]:[\\/]|\\\\)(?:[^\s/\\<>]+[/\\])+"""
)


def render(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(f"{template}.html.j2").render(values))


def macro(template: str, name: str) -> Callable[..., Markup]:
    """Return a template's macro, which is quicker to call many times than a template."""
    found: Callable[..., Markup] = getattr(
        _environment().get_template(f"{template}.html.j2").module, name
    )
    return found


@cache
def _environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("harness.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_for_sharing,
    )
    jinja.filters.update(getmembers(wording, isfunction), plural=plural, transcript=transcript)
    jinja.filters.update(number="{:,}".format, signed="{:+,}".format, digest=_digest)
    jinja.globals.update(version=__version__, charts=charts, get_measure=get_measure, censor=str)
    jinja.globals.update(asset=_asset, pieces=pieces, percent=wording.percent)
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


def _asset(name: str) -> Markup:
    return Markup((files("harness.templates") / name).read_text("utf-8"))


def _digest(text: str) -> Markup:
    return Markup(base64.b64encode(hashlib.sha256(text.encode()).digest()).decode())
