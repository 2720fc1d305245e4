"""Where we depart from Typer's reading of a command line."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

from typer.core import TyperCommand, TyperGroup

_TEXTS = str, str | None, list[str], list[str] | None


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _convert_numbers_only(self, ctx)
        return super().parse_args(ctx, args)


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A second `--policy` would silently take the place of the first.
        flags = [word.partition("=")[0] for word in args]
        for option in self.params:
            if option.metavar == "FILE" and sum(map(flags.count, option.opts)) > 1:
                ctx.fail(f"{option.opts[0]} takes one file. Give it once.")
        _convert_numbers_only(self, ctx)
        return super().parse_args(ctx, args)


def _convert_numbers_only(command: Any, ctx: Any) -> None:
    """Typer loads Pydantic to convert even text to text, which is a quarter of a small job."""
    types = get_type_hints(command.callback) if command.callback else {}
    for param in command.get_params(ctx):
        if hasattr(param, "get_runtime_param"):  # Other versions of Typer are left alone.
            is_text = types.get(param.name) in _TEXTS
            param.process_value = partial(_processed, param, is_text, param.process_value)


def _processed(param: Any, is_text: bool, process: Callable[..., Any], ctx: Any, value: Any) -> Any:
    given = is_text and isinstance(value, str | list | tuple) and len(value) > 0
    left_out = value is None and not param.required
    return value if given or left_out else process(ctx, value)
