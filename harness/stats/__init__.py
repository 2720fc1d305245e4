"""Intervals and tests on counts that add. The same counts give the same result in any order."""
