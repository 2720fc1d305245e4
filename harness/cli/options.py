"""Options that several commands share."""

import os
import sys
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Annotated, cast

from typer import Option

import harness
from harness import workflow
from harness.scoring import parallel
from harness.transcripts.errors import HarnessError

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask for confirmation.")]
DB_HELP = "The database. Default: $ASR_HARNESS_DB, else asr-harness.db."
Db = Annotated[str | None, Option("--db", metavar="PATH_OR_URL", help=DB_HELP)]
TestSet = Annotated[str, Option("--testset", metavar="NAME", help="The test set.")]
OneTestSet = Annotated[str | None, Option("--testset", metavar="NAME", help="Only this test set.")]
TestSets = Annotated[
    list[str] | None, Option("--testset", metavar="NAME", help="Only this test set. Repeatable.")
]
Measures = Annotated[
    list[str] | None,
    Option("--measure", metavar="NAME", help="A measure beside WER, or 'all'. Repeatable."),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", help="BCP 47, such as de. Default: decided from the references."),
]
Normalizer = Annotated[
    str | None,
    Option(
        metavar="NAME", help="none, basic, standard (default), verbatim, whisper or leaderboard."
    ),
]
Equivalences = Annotated[
    str | None, Option(metavar="FILE", help="Lines such as 'acme corp = acme', or a GLM file.")
]
Drop = Annotated[
    list[str] | None,
    Option("--drop", metavar="REGEX", help="Text to leave out of both sides. Repeatable."),
]
Encoding = Annotated[str, Option(metavar="NAME", help="The encoding of the transcripts.")]
ProcessingTime = Annotated[
    float | None, Option(metavar="SECONDS", help="How long the model took for all of it.")
]
AudioRoot = Annotated[
    str | None, Option("--audio-root", metavar="DIR", help="Where the audio lies on this machine.")
]

leading_db: ContextVar[list[str]] = ContextVar("db")
"""`--db` given before the command's name."""


def open_project(db: str | None) -> "harness.Project":
    given = {*leading_db.get(), db} - {None}
    if len(given) > 1:
        raise HarnessError("--db takes one value. Give it once.")
    return harness.Project(*given)


@dataclass
class Cores:
    jobs: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Processes for large inputs. Default: the cores, up to 4."),
    ] = None

    def __post_init__(self) -> None:
        usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
        parallel.jobs.set(self.jobs or min(usable, 4))


@dataclass
class Scoring:
    language: Language = None
    normalizer: Normalizer = None
    equivalences: Equivalences = None
    drop: Drop = None
    measures: Measures = None
    keywords: Annotated[str | None, Option(metavar="FILE", help="One term a line.")] = None
    weights: Annotated[str | None, Option(metavar="FILE", help="A word and weight a line.")] = None
    identifier_pattern: Annotated[
        str | None, Option(metavar="REGEX", help="What identifier_wer takes for a code.")
    ] = None
    collar: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Tolerance in time. Default: 5 for words, 0 for der."),
    ] = None

    def options(self) -> "workflow.ScoringOptions":
        return cast("workflow.ScoringOptions", vars(self))


@dataclass
class FileOptions:
    """How to read the command's first file."""

    format: Annotated[
        str | None, Option(metavar="NAME", help="The file's format, if it is not recognized.")
    ] = None
    id_field: Annotated[str | None, Option(metavar="FIELD", help="Holds the id.")] = None
    text_field: Annotated[str | None, Option(metavar="FIELD", help="Holds the text.")] = None
    metadata: Annotated[
        str | None, Option(metavar="FILE", help="A table of more fields, joined by id.")
    ] = None
    uem: Annotated[
        str | None, Option(metavar="FILE", help="The stretches of time that are scored.")
    ] = None
    encoding: Encoding = "utf-8"

    def source(self, path: str) -> "harness.Source":
        return harness.Source(path, **vars(self))


@dataclass
class Pairing:
    """How to read outputs and give them to their references."""

    hyp_format: Annotated[str | None, Option(metavar="NAME", help="--format for outputs.")] = None
    hyp_id_field: Annotated[str | None, Option(metavar="FIELD", help="Holds an output's id.")] = (
        None
    )
    hyp_text_field: Annotated[str | None, Option(metavar="FIELD", help="Holds the output.")] = None
    hyp_encoding: Annotated[str | None, Option(metavar="NAME", help="--encoding for outputs.")] = (
        None
    )
    missing: Annotated[
        str, Option(metavar="refuse|empty", help="'empty' scores a missing output as deletions.")
    ] = "refuse"
    extra: Annotated[
        str, Option(metavar="refuse|ignore", help="'ignore' drops outputs without a reference.")
    ] = "refuse"

    def source(self, path: str, encoding: str) -> "harness.Source":
        encoding = self.hyp_encoding or encoding
        return harness.Source(
            path, self.hyp_format, self.hyp_id_field, self.hyp_text_field, encoding
        )
