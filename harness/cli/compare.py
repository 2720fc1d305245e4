"""`compare`, `gate` and `report`: one comparison, shown three ways."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from harness.cli.options import Json, open_project
from harness.cli.request import Content, Request
from harness.transcripts.errors import HarnessError
from harness.views.terminal.screen import print_json, say

if TYPE_CHECKING:
    from harness.gate.decision import Decision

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
    from harness.views.destination import check_destination, write_atomically
    from harness.views.html import HTML_SUFFIXES

    taken = request.inputs(candidate)
    for path, suffixes in ((junit, [".xml"]), (markdown, [".md"]), (report, HTML_SUFFIXES)):
        if path is not None:
            check_destination(path, taken, suffixes)
            taken.append(path)
    decision = request.decide(candidate, diagnose=False, sensitivity=sensitivity)
    if junit is not None:
        from harness.views.junit import junit_xml

        write_atomically(junit, junit_xml(decision))
    if markdown is not None:
        from harness.views.markdown import markdown_summary

        write_atomically(markdown, markdown_summary(decision))
    if report is not None:
        request.write_report(report, decision, content)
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
    from harness.views.destination import check_destination
    from harness.views.html import HTML_SUFFIXES

    check_destination(out, request.inputs(candidate), HTML_SUFFIXES)
    against, decision = request.against, None
    if candidate is None and against.baseline is not None:
        raise HarnessError("--baseline needs a candidate: asr-harness report CANDIDATE ...")
    if candidate is not None and (
        against.baseline is not None
        or (
            against.reference is None
            and open_project(against.db).has_baseline(candidate, against.testsets or ())
        )
    ):
        decision = request.decide(candidate, diagnose=True, sensitivity=sensitivity)
    request.write_report(out, candidate if decision is None else decision, content)
    if json:
        verdict = {"verdict": None} if decision is None else decision.to_dict()
        print_json(verdict | {"report": out})
        return
    if decision is not None:
        from harness.views.terminal.decision import show_verdict

        show_verdict(decision)
    elif candidate is not None:
        say(f"{candidate} has no baseline to compare with, so this is its own error analysis.")
    say(f"Report: {out}")


def _show(decision: "Decision", json: bool) -> None:
    if json:
        print_json(decision.to_dict())
    else:
        from harness.views.terminal.decision import show_decision

        show_decision(decision)
