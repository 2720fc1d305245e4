"""The options that `compare`, `gate` and `report` share."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Annotated, Any

from typer import Option

import harness
from harness import views, workflow
from harness.cli.options import Cores, Db, FileOptions, Pairing, Scoring, TestSets, open_project
from harness.transcripts.errors import HarnessError


@dataclass
class Against:
    baseline: Annotated[
        str | None, Option(metavar="MODEL", help="Default: each test set's stored baseline.")
    ] = None
    testsets: TestSets = None
    policy: Annotated[
        str | None, Option(metavar="FILE", help="TOML. Default: the nearest pyproject.toml's.")
    ] = None
    unit: Annotated[
        str | None, Option(metavar="FIELD", help="What the test treats as independent.")
    ] = None
    db: Db = None
    reference: Annotated[
        str | None, Option(metavar="REF", help="Compare files, not models, without a database.")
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
            for given in (replace(self.scoring, measures=None), self.reading, self.pairing):
                for name in _given(given):
                    raise HarnessError(
                        f"--{name.replace('_', '-')} goes with --reference. Stored runs are "
                        "scored as their test set says; `asr-harness testset update` sets that."
                    )

    @cached_property
    def workspace(self) -> "workflow.Workspace[Any]":
        if self.against.reference is None:
            return open_project(self.against.db)
        options = replace(self.scoring, measures=None).options()
        references = self.reading.source(self.against.reference)
        return workflow.Files(references, options, self.pairing.missing, self.pairing.extra)

    def model(self, name: str | None) -> "str | harness.Source | None":
        """Return the model as the workspace takes it: its name, or its file."""
        if name is None or self.against.reference is None:
            return name
        return self.pairing.source(name, self.reading.encoding)

    def decide(self, candidate: str, diagnose: bool, sensitivity: bool) -> "harness.Decision":
        return self.workspace.gate(
            self.model(candidate),
            self.model(self.against.baseline),
            testsets=self.against.testsets or (),
            policy=self.against.policy,
            unit=self.against.unit,
            measures=self.scoring.measures or (),
            diagnose=diagnose,
            sensitivity=sensitivity,
        )

    def write_report(
        self, out: str, candidate: str | None, decision: "harness.Decision | None", content: Content
    ) -> None:
        """Write the page of a decision, else of one model, else of the whole project."""
        self.workspace.report(
            out,
            self.model(candidate) if decision is None else decision,
            views.Page(not content.no_text, content.utterances, self._command(candidate, content)),
            testsets=self.against.testsets or (),
            measures=self.scoring.measures or (),
        )

    def _command(self, candidate: str | None, content: Content) -> list[str]:
        """Return the `report` command that gives the same page, with files by base name."""
        files = {"policy", "reference", "metadata", "equivalences", "keywords", "weights"}
        if self.against.reference:
            files |= {"baseline"}
            candidate = candidate and PurePath(candidate).name
        words = ["asr-harness", "report", *filter(None, [candidate])]
        for given in (self.against, self.scoring, self.reading, self.pairing, content):
            for name, value in _given(given).items():
                flag = "--" + name.replace("_", "-")
                if isinstance(value, list):
                    words += [word for each in value for word in (flag.removesuffix("s"), each)]
                elif value is True:
                    words.append(flag)
                elif name != "db":
                    words += [flag, PurePath(value).name if name in files else str(value)]
        return [*words, "--out", "report.html"]


def _given(options: object) -> dict[str, Any]:
    """Return the options that differ from their default."""
    values = vars(options).items()
    return {name: v for name, v in values if v != [] and v != getattr(type(options), name)}
