"""Every command by its name. Only the one that is used is imported and built."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from typer.main import get_group

from harness.cli.command import command, group

_FUNCTIONS = {
    "demo": "demo",
    "score": "score",
    "normalize": "score",
    "compare": "compare",
    "gate": "compare",
    "report": "compare",
    "history": "history",
}
"""The module of each command, which has a function of that name."""
_GROUPS = "testset", "run", "baseline", "decision", "export", "db"
"""Each is a module with an `app` of commands."""


class Catalog(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _build(name)

    def __iter__(self) -> Iterator[str]:
        return iter((*_FUNCTIONS, *_GROUPS))

    def __len__(self) -> int:
        return len(_FUNCTIONS) + len(_GROUPS)


@cache
def _build(name: str) -> Any:
    parent = group("")
    if name in _GROUPS:
        parent.add_typer(import_module(f"harness.cli.{name}").app, name=name)
    else:
        module = import_module(f"harness.cli.{_FUNCTIONS[name]}")
        command(parent)(getattr(module, name))
    return get_group(parent).commands[name]
