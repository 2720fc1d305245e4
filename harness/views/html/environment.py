"""Jinja, set up so that users' text stays text and says nothing about their machine."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from harness import __version__
from harness.measures import MEASURES
from harness.transcripts import wording
from harness.transcripts.errors import plural
from harness.views.blocks import Quote, pieces
from harness.views.html import charts
from harness.views.results import decision, history

MAX_CHARACTERS = 1000
"""Of any one name or note."""
MAX_QUOTE = 60

_FOLDERS = re.compile(
    r"""(?<![^\s'"=(])(?:file:/*)?(?:/|[A-Za-z]:[\\/]|\\\\)(?:[^\s/\\<>]+[/\\])+"""
)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("harness.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_for_sharing,
    )
    jinja.filters.update(
        percent=wording.percent,
        points=wording.points,
        probability=wording.probability,
        edits=wording.edits,
        unpaired=wording.unpaired,
        rate_name=wording.rate_name,
        plural=plural,
        key_values=wording.key_values,
        number="{:,}".format,
        signed="{:+,}".format,
        transcript=transcript,
    )
    style, script = (_asset(name) for name in ("report.css", "report.js"))
    jinja.globals.update(
        version=__version__,
        charts=charts,
        span=wording.span,
        pieces=pieces,
        censor=str,
        tone=decision.tone,
        sensitivity_table=decision.sensitivity_table,
        averaging=history.averaging,
        percent=wording.percent,
        MEASURES=MEASURES,
        style=style,
        script=script,
        content_security_policy=(
            f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
            "base-uri 'none'; form-action 'none'"
        ),
    )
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


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
