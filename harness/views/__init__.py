"""Results as people and programs read them: the terminal, JSON, CI files and HTML."""
