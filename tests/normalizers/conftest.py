from pathlib import Path
from typing import NamedTuple

import pytest


class Pair(NamedTuple):
    language: str
    category: str
    relation: str
    a: str
    b: str


def _read_pairs(path):
    lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")[1:]
    return [Pair(*line.split("\t")) for line in lines]


@pytest.fixture(scope="session")
def own_pairs():
    """By file name. Model-written and model-labelled; no native speaker has checked them."""
    return {path.name: _read_pairs(path) for path in sorted(Path(__file__).parent.glob("pairs-*"))}


@pytest.fixture(scope="session")
def known_misses():
    """The pairs that come out wrong. One that is fixed must leave the list."""
    return _read_pairs(Path(__file__).with_name("known-misses.tsv"))


@pytest.fixture(scope="session")
def shared_pairs(data):
    return _read_pairs(data / "normalizer-pairs.tsv")
