"""From summed counts to the numerator and denominator of a rate. Sums may be NumPy arrays."""

from typing import Any


def share(part: Any, whole: Any) -> tuple[Any, Any]:
    return part, whole


def punctuation_f1(correct: Any, in_reference: Any, in_output: Any, *case: Any) -> tuple[Any, Any]:
    # References without any mark were not punctuated, and cannot judge those who do.
    return 2 * correct, (in_reference + in_output) * (in_reference > 0)


def case_errors(*sums: Any) -> tuple[Any, Any]:
    return sums[3], sums[4]


def recall(found: Any, said: Any, heard: Any) -> tuple[Any, Any]:
    return found, said


def precision(found: Any, said: Any, heard: Any) -> tuple[Any, Any]:
    return found, heard


def match_errors(n: Any, s: Any, d: Any, i: Any) -> tuple[Any, Any]:
    return s + d + i, n + i


def information_preserved(n: Any, s: Any, d: Any, i: Any) -> tuple[Any, Any]:
    hits, heard = n - s - d, n - d + i
    # An empty output preserves nothing: that is 0, not undefined.
    return hits * hits, n * (heard + (heard == 0))


def information_lost(n: Any, s: Any, d: Any, i: Any) -> tuple[Any, Any]:
    preserved, whole = information_preserved(n, s, d, i)
    return whole - preserved, whole
