"""`compare`, `gate` and `report`: one comparison, shown three ways."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import harness
from harness import views, workflow
from harness.cli.comparing import Content, Request
from harness.cli.options import Json, open_project
from harness.transcripts.errors import HarnessError
from harness.views.destination import check_destination, remove_report, write_atomically

_CANDIDATE = "A model, or with --reference a file. Leave out if the policy names the files."
Candidate = Annotated[str | None, Argument(metavar="[CANDIDATE]", help=_CANDIDATE)]
Sensitivity = Annotated[
    bool, Option("--sensitivity", help="Compare under each built-in normalizer too.")
]


def compare(
    request: Request,
    candidate: Candidate = None,
    sensitivity: Sensitivity = False,
    json: Json = False,
) -> None:
    """Show the verdict, and where and why two models differ.

    Example:
      asr-harness compare v13 --baseline v12 --measure all
    """
    _show(request.decide(candidate, diagnose=True, sensitivity=sensitivity), json)


def gate(
    request: Request,
    content: Content,
    candidate: Candidate = None,
    junit: Annotated[str | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[str | None, Option(metavar="FILE", help="Write a summary.")] = None,
    report: Annotated[str | None, Option(metavar="FILE", help="Write the HTML report.")] = None,
    record: Annotated[bool, Option("--record", help="Store the decision.")] = False,
    sensitivity: Sensitivity = False,
    json: Json = False,
) -> None:
    """Decide a release. Exits 0 for pass or waived, 1 for regressed and 3 for inconclusive.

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
    if record and (candidate is None or request.against.reference is not None):
        raise HarnessError("--record needs runs in a database. For files, keep the --json output.")
    decision = request.decide(candidate, diagnose=False, sensitivity=sensitivity)
    if junit is not None:
        write_atomically(junit, views.junit_xml(decision))
    if markdown is not None:
        write_atomically(markdown, views.markdown_summary(decision))
    if report is not None:
        request.write_report(report, candidate, decision, content)
    if record:  # Last, so that a gate that fails to run stores nothing.
        open_project(request.against.db).decisions.record(decision)
    _show(decision, json)
    raise Exit(decision.verdict.exit_code)


def report(
    request: Request,
    content: Content,
    out: Annotated[str, Option("--out", "-o", metavar="FILE", help="The HTML file to write.")],
    candidate: Candidate = None,
    alone: Annotated[
        bool, Option("--alone", help="The model's own page, without a comparison.")
    ] = False,
    sensitivity: Sensitivity = False,
    json: Json = False,
) -> None:
    """Write one HTML file to share. Without a candidate, the project's overview.

    Example:
      asr-harness report v13 --baseline v12 --out report.html
      asr-harness report v13 --alone --audio --out v13.html
    """
    check_destination(out)
    against, decision, baselines = request.against, None, {}
    if alone and (candidate is None or against.baseline is not None):
        raise HarnessError("--alone takes one model: asr-harness report MODEL --alone --out FILE.")
    if candidate is None:
        compares = against.baseline or against.reference or _names_files(request)
    else:
        baselines = request.workspace.baselines_of(candidate, against.testsets or ())
        compares = not alone and bool(against.baseline or set(baselines.values()) - {candidate})
    if compares:
        decision = request.decide(candidate, diagnose=True, sensitivity=sensitivity)
    request.write_report(out, candidate, decision, content)
    if json:
        verdict = {"verdict": None} if decision is None else decision.to_dict()
        views.print_json(verdict | {"report": out})
        return
    if decision is not None:
        views.show_verdict(decision)
    elif candidate in baselines.values():
        views.say(f"{candidate} is the baseline, and this is its own error analysis.")
    elif candidate is not None and not alone:
        views.say(
            f"{candidate} has no baseline to compare with, so this is its own error analysis."
        )
    views.say(f"Report: {out}")


def _names_files(request: Request) -> bool:
    """Return whether the policy names the files to compare, and no database was asked for."""
    return request.against.db is None and bool(workflow.load_policy(request.against.policy).files)


def _show(decision: "harness.Decision", json: bool) -> None:
    views.print_json(decision.to_dict()) if json else views.show_decision(decision)
