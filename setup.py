"""Lists the packages, so that a new folder is never left out of the wheel."""

from setuptools import find_packages, setup

# pyproject.toml maps these to the top-level folders `migrations` and `templates`.
MAPPED = ["harness.migrations", "harness.migrations.versions", "harness.templates"]

setup(packages=[*find_packages(include=["harness*"]), *MAPPED])
