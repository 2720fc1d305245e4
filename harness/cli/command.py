"""Registering commands: shared groups of options, and the one error handler."""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import is_dataclass
from functools import cache
from typing import Any

import typer

from harness.cli import parsing
from harness.transcripts.errors import HarnessError
from harness.views.terminal.screen import note, show_notes

FAILURE = 2
INTERRUPTED = 130

Command = Callable[..., None]


def group(description: str) -> typer.Typer:
    # Rich is left out: it would double the start-up time and read `[noise]` as markup.
    return typer.Typer(
        cls=parsing.Group,
        help=description,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def command(app: typer.Typer, name: str | None = None) -> Callable[[Command], Command]:
    """Add a command. A parameter whose type is a dataclass stands for all of its fields."""

    def register(function: Command) -> Command:
        parameters = _flattened(function)

        def run(**values: Any) -> None:
            with _errors_handled(), show_notes():
                # What a command sets, such as its number of processes, ends with it.
                copy_context().run(_call, function, values)

        by_keyword = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
        run.__dict__["__signature__"] = inspect.Signature(by_keyword)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        app.command(name or function.__name__, cls=parsing.Command, help=_help(function))(run)
        return function

    return register


def _help(function: Command) -> str:
    """The docstring, with its example kept from being rewrapped."""
    return (inspect.getdoc(function) or "").replace("\nExample:", "\n\b\nExample:")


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
        note("interrupted")
        raise typer.Exit(INTERRUPTED) from None
    except HarnessError as error:
        note(f"error: {error}")
    except OSError as error:
        note(f"error: {error}. Check the path, its permissions and the free space.")
    except Exception as error:
        if os.environ.get("ASR_HARNESS_DEBUG"):
            import traceback

            traceback.print_exc()
        note(
            f"error: unexpected {type(error).__name__}: {str(error)[:300]}. "
            "Set ASR_HARNESS_DEBUG=1 for a traceback, and please report it."
        )
    raise typer.Exit(FAILURE)
