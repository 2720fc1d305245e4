"""The options that `compare`, `gate` and `report` share."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Annotated, Any

from typer import Option

import harness
from harness import views, workflow
from harness.cli.options import (
    AudioRoot,
    Cores,
    Db,
    FileOptions,
    Pairing,
    Scoring,
    TestSets,
    open_project,
)
from harness.transcripts.errors import HarnessError

Where = Annotated[
    list[str] | None,
    Option("--where", metavar="FIELD=VALUE", help="Only these utterances. Repeatable."),
]
By = Annotated[
    list[str] | None, Option("--by", metavar="FIELD", help="Break down by a field. Repeatable.")
]
Unit = Annotated[str | None, Option(metavar="FIELD", help="What the test treats as independent.")]
_FILES = {"policy", "reference", "metadata", "uem", "equivalences", "keywords", "weights"}
_OF_THIS_MACHINE = {"db", "audio_root"}


@dataclass
class Against:
    baseline: Annotated[
        str | None, Option(metavar="MODEL", help="Default: each test set's stored baseline.")
    ] = None
    testsets: TestSets = None
    policy: Annotated[
        str | None, Option(metavar="FILE", help="TOML. Default: the nearest pyproject.toml's.")
    ] = None
    unit: Unit = None
    where: Where = None
    by: By = None
    db: Db = None
    reference: Annotated[
        str | None, Option(metavar="REF", help="Compare files, not models, without a database.")
    ] = None
    processing_time: Annotated[
        float | None, Option(metavar="SECONDS", help="With --reference, the candidate's time.")
    ] = None


@dataclass
class Content:
    no_text: Annotated[
        bool, Option("--no-text", help="Leave every transcript word out of the report.")
    ] = False
    utterances: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Show N utterances a test set, whatever the file's size."),
    ] = None
    audio: Annotated[
        bool, Option("--audio", help="Embed the audio of the utterances that are shown.")
    ] = False
    audio_root: AudioRoot = None

    def __post_init__(self) -> None:
        self.page([])  # Refuses what cannot go together before any work is done.

    def page(self, command: list[str]) -> "views.Page":
        return views.Page(not self.no_text, self.utterances, command, self.audio, self.audio_root)


@dataclass
class Request:
    against: Against
    scoring: Scoring
    reading: FileOptions
    pairing: Pairing
    cores: Cores

    def __post_init__(self) -> None:
        against = self.against
        if against.reference is None:
            timed = Against(processing_time=against.processing_time)
            for given in (replace(self.scoring, measures=None), self.reading, self.pairing, timed):
                for name in _given(given):
                    raise HarnessError(
                        f"--{name.replace('_', '-')} goes with --reference. Stored runs are "
                        "scored as their test set says, which `asr-harness testset update` sets, "
                        "and a policy's files as the policy says."
                    )

    @cached_property
    def workspace(self) -> "workflow.Workspace[Any]":
        against, pairing = self.against, self.pairing
        if against.reference is None:
            return open_project(against.db)
        options = replace(self.scoring, measures=None).options()
        references = self.reading.source(against.reference)
        return workflow.Files(
            references, options, pairing.missing, pairing.extra, {}, against.processing_time
        )

    def workspace_of(self, candidate: str | None) -> "workflow.Workspace[Any]":
        """Return where the runs to compare are. Without a candidate, the policy names them."""
        if candidate is not None:
            return self.workspace
        if (self.against.baseline, self.against.reference) != (None, None):
            raise HarnessError("name the candidate too, as in: asr-harness compare CANDIDATE ...")
        return workflow.PolicyFiles()

    def model(self, name: str | None) -> "str | harness.Source | None":
        """Return the model as the workspace takes it: its name, or its file."""
        if name is None or self.against.reference is None:
            return name
        return self.pairing.source(name, self.reading.encoding)

    def decide(
        self, candidate: str | None, diagnose: bool, sensitivity: bool
    ) -> "harness.Decision":
        return self.workspace_of(candidate).gate(
            self.model(candidate),
            self.model(self.against.baseline),
            policy=self.against.policy,
            unit=self.against.unit,
            diagnose=diagnose,
            sensitivity=sensitivity,
            **self._scope(),
        )

    def write_report(
        self, out: str, candidate: str | None, decision: "harness.Decision | None", content: Content
    ) -> None:
        """Write the page of a decision, else of one model, else of the whole project."""
        page = content.page(self._command(candidate, content, decision is None))
        if decision is None:
            self.workspace.report(out, self.model(candidate), page, **self._scope())
        else:
            self.workspace_of(candidate).report(out, decision, page)

    def _scope(self) -> dict[str, Any]:
        return {
            "testsets": self.against.testsets or (),
            "measures": self.scoring.measures or (),
            "where": self.against.where,
            "by": self.against.by or (),
        }

    def _command(self, candidate: str | None, content: Content, alone: bool) -> list[str]:
        """Return the `report` command that gives the same page, with files by base name."""
        files = _FILES
        if self.against.reference:
            files = files | {"baseline"}
            candidate = candidate and PurePath(candidate).name
        words = ["asr-harness", "report"]
        words += [candidate, *["--alone"] * alone] if candidate else []
        for given in (self.against, self.scoring, self.reading, self.pairing, content):
            for name, value in _given(given).items():
                flag = "--" + name.replace("_", "-")
                if isinstance(value, list):
                    words += [word for each in value for word in (flag.removesuffix("s"), each)]
                elif value is True:
                    words.append(flag)
                elif name not in _OF_THIS_MACHINE:
                    words += [flag, PurePath(value).name if name in files else str(value)]
        return [*words, "--out", "report.html"]


def _given(options: object) -> dict[str, Any]:
    """Return the options that differ from their default."""
    values = vars(options).items()
    return {name: v for name, v in values if v != [] and v != getattr(type(options), name)}
