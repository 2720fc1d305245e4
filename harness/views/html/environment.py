"""Jinja, set up so that users' text stays text and says nothing about their machine."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files
from inspect import getmembers, isfunction

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from harness import __version__
from harness.measures import MEASURES
from harness.transcripts import wording
from harness.transcripts.errors import plural
from harness.views.blocks import Quote, pieces
from harness.views.html import charts
from harness.views.results.decision import tone

MAX_CHARACTERS = 1000
"""Of any one name or note."""
MAX_QUOTE = 60

_FOLDERS = re.compile(
    r"""(?<![^\s'"=(])(?:file:/*)?(?:/|[A-Za-z]:[\\/]|\\\\)(?:[^\s/\\<>]+[/\\])+"""
)


def render(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(f"{template}.html.j2").render(values))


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
    jinja.globals.update(version=__version__, charts=charts, MEASURES=MEASURES, censor=str)
    jinja.globals.update(asset=_asset, pieces=pieces, tone=tone, percent=wording.percent)
    return jinja


def transcript(text: str) -> Markup:
    """Return what was said as HTML. It stays whole even where it looks like a path."""
    return escape(wording.printable(" ".join(text.split())))


@pass_context
def _for_sharing(context: Context, value: object) -> object:
    """Return a value without secrets, the folders of absolute paths, or withheld text."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    if isinstance(value, Quote):
        return Markup("<bdi>{}</bdi>").format(transcript(wording.clipped(value, MAX_QUOTE)))
    text = _FOLDERS.sub("", wording.masked(context["censor"](value)[: 4 * MAX_CHARACTERS]))
    return wording.printable(wording.clipped(text, MAX_CHARACTERS))


def _asset(name: str) -> Markup:
    return Markup((files("harness.templates") / name).read_text("utf-8"))


def _digest(text: str) -> Markup:
    return Markup(base64.b64encode(hashlib.sha256(text.encode()).digest()).decode())
