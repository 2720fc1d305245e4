"""The public API: each job once, for files and for a database."""
