from harness.views.results.audit import show_audit as show_audit
