"""Joining two sides: by id, by file name, by time or by position."""
