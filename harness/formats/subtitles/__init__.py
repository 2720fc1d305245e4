"""Subtitles, and other text of one recording."""
