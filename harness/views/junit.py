"""A decision as JUnit XML, which CI systems show as one test for each test set."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.gate.decision import Decision
from harness.gate.policy import Verdict
from harness.transcripts.wording import printable
from harness.views.destination import MARK


def junit_xml(decision: Decision) -> str:
    root = Element("testsuites", name=MARK)
    suite = SubElement(root, "testsuite", name=printable(f"gate {decision.candidate_model}"))
    for outcome in decision.testsets:
        case = SubElement(suite, "testcase", classname=MARK, name=printable(outcome.name))
        # XML cannot hold control characters, not even escaped.
        text = "\n".join(map(printable, outcome.explanation()))
        message = printable(f"{outcome.label}: {outcome.findings[0].text}")
        if outcome.verdict != Verdict.PASS:
            kind = "failure" if outcome.gates else "skipped"
            SubElement(case, kind, message=message, type=outcome.verdict.value).text = text
        SubElement(case, "system-out").text = text
    for element in (root, suite):
        element.set("tests", str(len(decision.testsets)))
        element.set("failures", str(len(suite.findall("*/failure"))))
        element.set("errors", "0")
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, "unicode") + "\n"
