"""Finding the model's files: in the user's folder, in the cache, or on the Hugging Face Hub."""

import hashlib
import logging
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from harness.transcripts.errors import HarnessError, import_extra

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMMIT = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
FILES = "config.json", "tokenizer.json", "model.safetensors"
FOLDER_VARIABLE = "ASR_HARNESS_MEANING_MODEL"

_OWN_DIGEST = "6a7b35dcfb88"
_REMEDY = f"Set {FOLDER_VARIABLE} to a folder that holds {', '.join(FILES)} of {REPOSITORY}."

_log = logging.getLogger("harness")


class ModelFiles(NamedTuple):
    folder: Path
    name: str
    digest: str


def model_files() -> ModelFiles:
    """Return the model to use, after downloading it if this machine does not have it."""
    return _find(os.environ.get(FOLDER_VARIABLE, ""))


@cache
def _find(chosen: str) -> ModelFiles:
    folder = Path(chosen).expanduser() if chosen else _download()
    digest = hashlib.sha256()
    for name in FILES:
        try:
            with (folder / name).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise unusable(folder / name, error.strerror) from error
    short = digest.hexdigest()[:12]
    # A copy of the default model has its name, wherever it lies, so that their scores compare.
    name = REPOSITORY.partition("/")[2] if short == _OWN_DIGEST else "local"
    return ModelFiles(folder, name, short)


def _download() -> Path:
    for module in "torch", "transformers":
        if not find_spec(module):  # Say so before the download, without the seconds of an import.
            require(module)
    hub = require("huggingface_hub")
    if not hub.try_to_load_from_cache(REPOSITORY, FILES[-1], revision=COMMIT):
        _log.warning("downloading %s (480 MB), once, for meaning_distance", REPOSITORY)
    try:
        # With a commit for a revision, files in the cache are used without a request.
        paths = [hub.hf_hub_download(REPOSITORY, name, revision=COMMIT) for name in FILES]
    except Exception as error:  # The Hub's client raises its HTTP library's errors too.
        raise HarnessError(
            f"meaning_distance could not download its model ({type(error).__name__}). Try again "
            f"with a connection to the Hugging Face Hub, or use a copy. {_REMEDY}"
        ) from error
    return Path(paths[0]).parent


def require(module: str) -> Any:
    return import_extra(module, "meaning", "meaning_distance")


def unusable(path: Path, reason: object) -> HarnessError:
    return HarnessError(f"{path}: meaning_distance cannot load its model ({reason}). {_REMEDY}")
