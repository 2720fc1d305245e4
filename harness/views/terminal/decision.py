from harness.views.results.decision import show_decision as show_decision
from harness.views.results.decision import show_verdict as show_verdict
