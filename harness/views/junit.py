"""A decision as JUnit XML, which CI systems show as one test for each test set."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.gate.decision import Decision
from harness.gate.policy import Verdict
from harness.transcripts.wording import masked, printable
from harness.views.destination import MARK
from harness.views.labels import censor_decision


def junit_xml(decision: Decision) -> str:
    censor = censor_decision(decision)

    def safe(text: str) -> str:
        # XML cannot hold control characters, not even escaped.
        return printable(masked(censor(text)))

    root = Element("testsuites", name=MARK)
    suite = SubElement(root, "testsuite", name=safe(f"gate {decision.candidate_model}"))
    waived = [f"{decision.label}: {decision.waiver}"] if decision.waiver else []
    for outcome in decision.testsets:
        case = SubElement(suite, "testcase", classname=MARK, name=safe(outcome.name))
        text = "\n".join(map(safe, [*waived, *outcome.explanation(), *decision.notes]))
        message = safe(" ".join([*waived, f"{outcome.label}: {outcome.findings[0].text}"]))
        if outcome.verdict != Verdict.PASS:
            kind = "failure" if outcome.gates and not decision.waiver else "skipped"
            SubElement(case, kind, message=message, type=outcome.verdict.value).text = text
        SubElement(case, "system-out").text = text
    for element in (root, suite):
        element.set("tests", str(len(decision.testsets)))
        element.set("failures", str(len(suite.findall("*/failure"))))
        element.set("errors", "0")
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, "unicode") + "\n"
