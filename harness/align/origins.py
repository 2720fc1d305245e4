"""Tracing normalized words back to the raw words that they came from."""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import Levenshtein


def origins(
    tokens: Sequence[str], pieces: Sequence[str], words: Callable[[str], list[str]]
) -> list[range]:
    """Return, for each token, the pieces of raw text that it came from.

    `words` is the normalizer. Where it reads pieces together, as in "twenty five", their tokens
    share all of them. A token that no piece has gets an empty range at its place.
    """
    own = [(word, n) for n, piece in enumerate(pieces) for word in words(piece)]
    owners = [n for _, n in own] + [len(pieces)]
    found: list[range] = []
    done = 0
    for same in Levenshtein.editops(tokens, [word for word, _ in own]).as_matching_blocks():
        stop = owners[same.b - 1] + 1 if same.b > done else owners[done]
        found += [range(owners[done], stop)] * (same.a - len(found))
        done = same.b + same.size
        found += [range(n, n + 1) for n in owners[same.b : done]]
    return found
