"""Running a model over a test set's audio: a Python function, or a command."""
