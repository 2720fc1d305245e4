"""What `compare`, `gate` and `report` are asked to compare: stored models, or files."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from harness.cli.options import Cores, Db, FileOptions, Pairing, Scoring, TestSets, open_project
from harness.transcripts.errors import HarnessError

if TYPE_CHECKING:
    from harness.gate.decision import Decision
    from harness.scoring.run import Run


@dataclass
class Against:
    baseline: Annotated[
        str | None, Option(metavar="MODEL", help="Default: each test set's stored baseline.")
    ] = None
    testsets: TestSets = None
    policy: Annotated[
        str | None, Option(metavar="FILE", help="TOML. Default: pyproject.toml's, if it has one.")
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
        elif len(against.testsets or ()) > 1:
            raise HarnessError("with --reference, --testset names the one test set. Give it once.")

    def inputs(self, candidate: str | None) -> list[str | None]:
        """The files that are read, which no result may replace."""
        against = self.against
        if against.reference is None:
            path = open_project(against.db).path
            return [against.policy, str(path) if path else None]
        files = [against.reference, against.baseline, candidate, self.reading.metadata]
        return [against.policy, *files, *self.scoring.files]

    def decide(self, candidate: str, diagnose: bool, sensitivity: bool = False) -> "Decision":
        against, pairing = self.against, self.pairing
        if against.reference is None:
            return open_project(against.db).gate(
                candidate,
                against.baseline,
                testsets=against.testsets or (),
                policy=against.policy,
                unit=against.unit,
                measures=self.scoring.measures or (),
                diagnose=diagnose,
                sensitivity=sensitivity,
            )
        from harness.workflow.files import compare

        if against.baseline is None:
            raise HarnessError("with --reference, give the baseline's file: --baseline FILE.")
        return compare(
            self.reading.source(against.reference),
            pairing.source(against.baseline, self.reading.encoding),
            pairing.source(candidate, self.reading.encoding),
            policy=against.policy,
            unit=against.unit,
            testset=against.testsets[0] if against.testsets else None,
            missing=pairing.missing,
            extra=pairing.extra,
            diagnose=diagnose,
            sensitivity=sensitivity,
            **self.scoring.options(),
        )

    def write_report(self, out: str, subject: "Decision | str | None", content: Content) -> None:
        """Of a decision, of one model on its own, or of the whole project."""
        from harness.views.html import Page

        against = self.against
        candidate = (
            subject if subject is None or isinstance(subject, str) else subject.candidate_model
        )
        page = Page(not content.no_text, content.utterances, self._command(candidate, content))
        measures = self.scoring.measures or ()
        if against.reference is None:
            project = open_project(against.db)
            project.report(out, subject, page, testsets=against.testsets or (), measures=measures)
        elif subject is None:
            raise HarnessError("with --reference, name the file of outputs to report on.")
        else:
            from harness.workflow.files import write_report

            write_report(self._run(subject) if isinstance(subject, str) else subject, out, page)

    def _run(self, path: str) -> "Run":
        from harness.workflow.files import score_each

        assert self.against.reference is not None
        outputs = {"output": self.pairing.source(path, self.reading.encoding)}
        references, pairing = self.reading.source(self.against.reference), self.pairing
        options = self.scoring.options()
        return score_each(references, outputs, options, pairing.missing, pairing.extra)[0]

    def _command(self, candidate: str | None, content: Content) -> list[str]:
        """The words of the `report` command that gives the same page, with files by base name."""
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
    """Those that differ from their default."""
    values = vars(options).items()
    return {name: v for name, v in values if v != [] and v != getattr(type(options), name)}
