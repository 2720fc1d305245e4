"""Split the chunks of a text into words, sparing those of mere letters most of the rules."""

import re

from harness.normalizers.cache import translation
from harness.normalizers.language import Language
from harness.normalizers.numbers.passages import Split
from harness.normalizers.numbers.vocabulary import NumberVocabulary

# Letters that the shared rules treat alike wherever they stand. What they do to ß, to a nukta and
# to the tone of a Vietnamese o or u depends on the neighbours.
_SIMPLE_LETTER = re.compile("(?![òóõỏọùúũủụ])[a-zà-öø-ưа-яء-ي\u0901-\u0939\u093e-\u094dạ-ỹ]")
_SIMPLE_MARKS = {"-": " ", "'": "'", "’": "'", **dict.fromkeys(map(chr, range(0x64B, 0x653)), "")}
"""Between letters: the hyphen, the apostrophe, and Arabic's optional vowels."""
_SIMPLE_WORDS = re.compile("[^ '?]++(?:[ '][^ '?]++)*+")
_PUNCTUATION = '-,.:;?!"()«»„“”¿¡،؛؟।'


def chunk_splitter(language: Language, vocabulary: NumberVocabulary, split: Split) -> Split:
    """Return a faster `split`, which stands for the rules that come before the word rules."""
    rules, fillers = [rule for _, rule in language.chunk_rules], language.fillers

    @translation
    def letters(character: str) -> str:
        found = "".join(split(character))
        return found if _SIMPLE_LETTER.fullmatch(found) else _SIMPLE_MARKS.get(character, "?")

    def split_chunk(chunk: str) -> list[str]:
        if chunk.isdigit() and chunk.isascii():
            return [chunk]
        bare = chunk.strip(_PUNCTUATION)
        simple = letters(bare)
        if not (simple.isalpha() or _SIMPLE_WORDS.fullmatch(simple)):
            return split(chunk)
        words = simple.split()
        for word in words:
            if word in fillers or (bare != chunk and vocabulary.is_numeral(word)):
                return split(chunk)
            for rule in rules:
                if rule(word) != word:
                    return split(chunk)
        return words

    return split_chunk
