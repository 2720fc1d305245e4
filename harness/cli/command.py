"""Registering commands: shared groups of options, and the one error handler."""

import inspect
import os
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import is_dataclass
from functools import cache
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from harness import views
from harness.transcripts.errors import HarnessError

FAILURE = 2
INTERRUPTED = 130

Function = Callable[..., None]


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a second value for an option that takes one, as it would replace the first."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                ctx.fail(f"{option.opts[0]} takes one value. Give it once.")
        return super().parse_args(ctx, args)


def group(description: str, cls: type[TyperGroup] = TyperGroup) -> typer.Typer:
    # Rich is left out: it would double the start-up time and read `[noise]` as markup.
    return typer.Typer(
        cls=cls,
        help=description,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def command(app: typer.Typer, name: str | None = None) -> Callable[[Function], Function]:
    """Add a command. A parameter whose type is a dataclass stands for all of its fields."""

    def register(function: Function) -> Function:
        parameters = _flattened(function)

        def run(**values: Any) -> None:
            with _errors_handled(), views.show_notes():
                # What a command sets, such as its number of processes, ends with it.
                copy_context().run(_call, function, values)

        by_keyword = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
        run.__dict__["__signature__"] = inspect.Signature(by_keyword)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        # `\b` keeps the example from being rewrapped.
        help_text = (inspect.getdoc(function) or "").replace("\nExample:", "\n\b\nExample:")
        app.command(name or function.__name__, cls=Command, help=help_text)(run)
        return function

    return register


def _is_group(parameter: inspect.Parameter) -> bool:
    return isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation)


@cache
def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _flattened(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return [
        each
        for parameter in _parameters(function)
        for each in (_flattened(parameter.annotation) if _is_group(parameter) else [parameter])
    ]


def _call(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    parameters = _parameters(function)
    return function(
        *(_call(p.annotation, values) if _is_group(p) else values[p.name] for p in parameters)
    )


@contextmanager
def _errors_handled() -> Iterator[None]:
    """Exit code 1 means "regressed" and 0 "passed", so no failure may end in either."""
    try:
        yield
        return
    except typer.Exit:
        raise
    except (KeyboardInterrupt, typer.Abort):
        views.note("interrupted")
        raise typer.Exit(INTERRUPTED) from None
    except HarnessError as error:
        views.note(f"error: {error}")
    except OSError as error:
        views.note(f"error: {error}. Check the path, its permissions and the free space.")
    except Exception as error:
        if os.environ.get("ASR_HARNESS_DEBUG"):
            for line in traceback.format_exc().splitlines():
                views.note(line)
        views.note(
            f"error: unexpected {type(error).__name__}: {str(error)[:300]}. "
            "Set ASR_HARNESS_DEBUG=1 for a traceback, and please report it."
        )
    raise typer.Exit(FAILURE)
