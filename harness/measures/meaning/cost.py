"""What one passage's errors cost. About 1 is one word replaced by an unrelated one."""

from rapidfuzz.distance import Indel, Levenshtein

from harness.measures.meaning.facts import letters
from harness.measures.meaning.passages import Passage

# Chosen on part of HATS; `docs/measures.md` says which. Values near them agree as often.
LOST = 0.5
ADDED = 0.15
CHARACTER = 0.05
FACT = 1.5


def cost(passage: Passage, lost: float, added: float, facts: int) -> float:
    """Weigh the embeddings' distances, how unlike the texts look and sound, and changed facts."""
    looks = Levenshtein.distance(*passage)
    sounds = Indel.distance(*map(letters, passage))
    return LOST * lost + ADDED * added + CHARACTER * (looks + sounds) + FACT * facts
