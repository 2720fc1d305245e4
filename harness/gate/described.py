"""The keys with which a policy describes a test set, so that the gate needs no database."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any

import harness.gate.values as values
from harness.gate.policy import Policy, TestSetFiles
from harness.transcripts.errors import HarnessError

_REQUIRED = "reference", "baseline", "candidate"
_PATHS = *_REQUIRED, "metadata", "uem", "keywords", "equivalences", "weights"

FILE_KEYS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys([*_PATHS, "language", "normalizer", "identifier_pattern"], values.as_name),
    "drop": values.as_names,
    "collar": values.as_seconds,
    "processing_time": values.as_seconds,
    "missing": partial(values.as_choice, options={"refuse": "refuse", "empty": "empty"}),
    "extra": partial(values.as_choice, options={"refuse": "refuse", "ignore": "ignore"}),
}
"""Each means what the option of that name does."""


def described(given: dict[str, Any], policy: Policy) -> TestSetFiles:
    """Return the test set with these values of `FILE_KEYS`."""
    if lacking := [key for key in _REQUIRED if key not in given]:
        raise HarnessError(
            f"a test set that the policy describes needs {' and '.join(lacking)} too. "
            "A stored one takes its settings from `asr-harness testset update`."
        )
    located = given | {key: policy.locate(given[key]) for key in _PATHS if key in given}
    own: dict[str, Any] = {
        f.name: located.pop(f.name) for f in fields(TestSetFiles) if f.name in located
    }
    return TestSetFiles(**own, scoring=located)
