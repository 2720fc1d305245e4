"""Finding and reading the policy that applies."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.formats import read_text
from harness.gate.parse import PYPROJECT, parse_policy, policy_from_mapping
from harness.gate.policy import Policy
from harness.transcripts.errors import HarnessError

PolicyInput = str | os.PathLike[str] | Mapping[str, Any] | None


def load_policy(policy: PolicyInput) -> Policy:
    """Return the given policy, else that of the nearest pyproject.toml, else the default."""
    if isinstance(policy, Mapping):
        return policy_from_mapping(policy)
    if policy is not None:
        if parsed := parse_policy(read_text(policy), os.fspath(policy)):
            return parsed
        raise HarnessError(f"{policy} has no [tool.asr-harness]. Add the policy under that name.")
    for folder in (Path.cwd(), *Path.cwd().parents):
        path = folder / PYPROJECT
        if path.is_file() and (parsed := parse_policy(read_text(path), str(path))):
            return replace(parsed, source=os.path.relpath(path))
    return Policy()
