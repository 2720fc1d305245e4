"""Finding the secrets in a command, which says more about them than free text does."""

import re
import shlex
from collections.abc import Sequence
from itertools import pairwise

from harness.transcripts.wording import is_secret, masked

_SHORT_NAME = re.compile(r"(?:^|[-_])(?:key|auth|pass|pw|bearer|jwt|sas)$", re.IGNORECASE)
_ASSIGNED = re.compile(r"""([\w-]+)=("[^"]*"|'[^']*'|[^\s&]+)""")
_ISSUED = re.compile(r"(?<![\w/.-])(?:sk[-_]|hf_|gsk_|gh[pousr]_|AKIA|AIza|eyJ)[\w.-]{16,}")
"""The ways in which the keys of well-known services begin."""


def secrets_in(command: Sequence[str]) -> list[str]:
    """Return the passwords, keys and tokens among the arguments, longest first."""
    found = []
    for before, word in pairwise(command):
        name, _, value = word.partition("=")
        if before.startswith("-") and _names_a_secret(before) and not word.startswith(("--", "{")):
            found.append(word)
        elif before in ("-u", "--user"):
            found.append(word.partition(":")[2])
        elif " " not in name and _names_a_secret(name):
            found.append(value)
        found += [value for name, value in _ASSIGNED.findall(word) if _names_a_secret(name)]
        found += _ISSUED.findall(word)
    return sorted(filter(None, found), key=len, reverse=True)


def without_secrets(text: str, command: Sequence[str]) -> str:
    """Return the text with `***` for each of the command's secrets."""
    for secret in secrets_in(command):
        text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", text)
    return masked(text)


def shown_command(command: Sequence[str]) -> str:
    """Return the command as a shell would take it, without its secrets."""
    return masked(shlex.join(without_secrets(word, command) for word in command))


def _names_a_secret(name: str) -> bool:
    return is_secret(name) or _SHORT_NAME.search(name) is not None
