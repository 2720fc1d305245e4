"""The figures of docs/languages.md, on the data beside the checkout."""

import random
import re

from benchmarks.languages import KINDS, clip_errors, pair_results
from harness.normalizers import get_normalizer


def test_most_spoken_numbers_equal_their_written_form(data):
    shares = {key: sum(found) / len(found) for key, found in pair_results(data).items()}
    assert min(share for (_, kind), share in shares.items() if kind == "cardinal") >= 0.9
    assert shares["all", "cardinal"] >= 0.95
    assert min(shares["all", kind] for kind in KINDS) >= 0.8


def test_no_pair_is_equal_with_one_digit_changed(data):
    chance = random.Random(0)
    for line in (data / "number-pairs.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        code, _, spoken, written = line.split("\t")
        words = get_normalizer("standard", code).words
        for digit in re.finditer(r"\d", written):
            other = (int(digit[0]) + chance.randint(1, 9)) % 10
            changed = f"{written[: digit.start()]}{other}{written[digit.end() :]}"
            assert words(spoken) != words(changed), (spoken, changed)


def test_vendors_who_write_numbers_differently_differ_less(data):
    codes = {path.name for path in (data / "fleurs").iterdir()} - {"ko"}
    before, after = ([clip_errors(data, c, name) for c in codes] for name in ("basic", "standard"))
    assert sum(errors for errors, _ in after) <= 0.6 * sum(errors for errors, _ in before)
    assert all(new[1] <= old[1] for old, new in zip(before, after, strict=True))
