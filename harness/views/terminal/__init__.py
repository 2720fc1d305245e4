"""The terminal: how blocks become lines, and the one place that prints."""
