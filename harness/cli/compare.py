"""`compare`, `gate` and `report`: one comparison, shown three ways."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import harness
from harness import views
from harness.cli.comparing import Content, Request
from harness.cli.options import Json
from harness.transcripts.errors import HarnessError
from harness.views.destination import check_destination, remove_report, write_atomically

_CANDIDATE = "A model, or with --reference a file of outputs."
Candidate = Annotated[str, Argument(metavar="CANDIDATE", help=_CANDIDATE)]
Sensitivity = Annotated[
    bool, Option("--sensitivity", help="Compare under each built-in normalizer too.")
]


def compare(
    candidate: Candidate, request: Request, sensitivity: Sensitivity = False, json: Json = False
) -> None:
    """Show the verdict, and where and why two models differ.

    Example:
      asr-harness compare v13 --baseline v12 --measure all
    """
    _show(request.decide(candidate, diagnose=True, sensitivity=sensitivity), json)


def gate(
    candidate: Candidate,
    request: Request,
    content: Content,
    junit: Annotated[str | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[str | None, Option(metavar="FILE", help="Write a summary.")] = None,
    report: Annotated[str | None, Option(metavar="FILE", help="Write the HTML report.")] = None,
    sensitivity: Sensitivity = False,
    json: Json = False,
) -> None:
    """Decide a release. Exits 0 for pass, 1 for regressed and 3 for inconclusive.

    Example:
      asr-harness gate v13 --policy policy.toml --junit gate.xml
      asr-harness gate new.jsonl --baseline old.jsonl --reference reference.jsonl
    """
    paths = [Path(each) for each in (junit, markdown, report) if each is not None]
    if len({path.resolve() for path in paths}) < len(paths):
        raise HarnessError("one result would overwrite another. Give each a file of its own.")
    for path in paths:
        check_destination(path)
        remove_report(path)  # Should this process be killed, no earlier verdict is left.
    decision = request.decide(candidate, diagnose=False, sensitivity=sensitivity)
    if junit is not None:
        write_atomically(junit, views.junit_xml(decision))
    if markdown is not None:
        write_atomically(markdown, views.markdown_summary(decision))
    if report is not None:
        request.write_report(report, candidate, decision, content)
    _show(decision, json)
    raise Exit(decision.verdict.exit_code)


def report(
    request: Request,
    content: Content,
    out: Annotated[str, Option("--out", "-o", metavar="FILE", help="The HTML file to write.")],
    candidate: Annotated[str | None, Argument(metavar="[CANDIDATE]", help=_CANDIDATE)] = None,
    sensitivity: Sensitivity = False,
    json: Json = False,
) -> None:
    """Write one HTML file to share. Without a candidate, the project's overview.

    Example:
      asr-harness report v13 --baseline v12 --out report.html
    """
    check_destination(out)
    against, decision = request.against, None
    if candidate is None and (against.baseline, against.reference) != (None, None):
        raise HarnessError("name the candidate to report on: asr-harness report CANDIDATE ...")
    if candidate is not None and (
        against.baseline is not None
        or request.workspace.has_baseline(candidate, against.testsets or ())
    ):
        decision = request.decide(candidate, diagnose=True, sensitivity=sensitivity)
    request.write_report(out, candidate, decision, content)
    if json:
        verdict = {"verdict": None} if decision is None else decision.to_dict()
        views.print_json(verdict | {"report": out})
        return
    if decision is not None:
        views.show_verdict(decision)
    elif candidate is not None:
        views.say(
            f"{candidate} has no baseline to compare with, so this is its own error analysis."
        )
    views.say(f"Report: {out}")


def _show(decision: "harness.Decision", json: bool) -> None:
    views.print_json(decision.to_dict()) if json else views.show_decision(decision)
