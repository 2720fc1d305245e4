"""Jinja, set up so that users' text stays text and says nothing about their machine."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from harness import __version__
from harness.measures import MEASURES
from harness.transcripts import wording
from harness.transcripts.errors import plural
from harness.views.html import charts

MAX_CHARACTERS = 1000
"""Of any one name, note or word."""

_FOLDERS = re.compile(
    r"""(?<![^\s'"=(])(?:file:/*)?(?:/|[A-Za-z]:[\\/]|\\\\)(?:[^\s/\\<>]+[/\\])+"""
)
_PASSWORD = re.compile(r"(?<=://)([^\s/:@]*):\S*(?=@)")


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
        number="{:,}".format,
        signed="{:+,}".format,
        transcript=transcript,
    )
    style, script = (_asset(name) for name in ("report.css", "report.js"))
    jinja.globals.update(
        version=__version__,
        charts=charts,
        span=wording.span,
        share=wording.share,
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
    """What was said is shown as it is, even where it looks like a path."""
    return escape(wording.printable(" ".join(text.split())))


def _for_sharing(value: object) -> object:
    """Every other value loses the folders of absolute paths, and passwords in addresses."""
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    text = _PASSWORD.sub(r"\1:***", _FOLDERS.sub("", value[: 4 * MAX_CHARACTERS]))
    return wording.printable(wording.clipped(text, MAX_CHARACTERS))


def _asset(name: str) -> Markup:
    return Markup((files("harness.templates") / name).read_text("utf-8"))


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
