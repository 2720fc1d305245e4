"""Pair the ids of two files."""


def match_ids(
    reference_ids: list[str], hypothesis_ids: list[str], *, caseless: bool = False
) -> list[int | None]:
    """For each reference, the index of its hypothesis."""
    index = {key: n for n, key in enumerate(hypothesis_ids)}
    return [index.get(key) for key in reference_ids]
