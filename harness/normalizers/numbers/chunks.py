"""Split the chunks of a text into words, sparing those of mere letters most of the rules."""

import re

from harness.normalizers.cache import translation
from harness.normalizers.language import Language
from harness.normalizers.numbers.passages import Split
from harness.normalizers.numbers.vocabulary import Vocabulary

# Letters that the shared rules treat alike wherever they stand. What they do to ß, to a nukta and
# to the tone of a Vietnamese o or u depends on the neighbours.
_SIMPLE_LETTER = re.compile("(?![òóõỏọùúũủụ])[a-zà-öø-ưа-яء-ي\u0901-\u0939\u093e-\u094dạ-ỹ]")
_PUNCTUATION = '-,.:;?!"()«»„“”¿¡،؟।'
_KANA = {*map(chr, range(0x3041, 0x3097)), *map(chr, range(0x30A1, 0x30FB)), "ー"}
_OTHER = "\0"


def _is_single(character: str) -> bool:
    """Return whether it is kana, a Han character or a Korean syllable: a token as it stands."""
    return "一" <= character <= "鿿" or "가" <= character <= "힣" or character in _KANA


set_characters_apart = translation(lambda each: f" {each} " if _is_single(each) else each)


def chunk_splitter(language: Language, vocabulary: Vocabulary, split: Split) -> Split:
    """Return a faster `split`, which stands for the rules that come before the word rules."""
    rules, fillers = [rule for _, rule in language.chunk_rules], language.fillers

    @translation
    def letters(character: str) -> str:
        found = "".join(split(character))
        return found if _SIMPLE_LETTER.fullmatch(found) else _OTHER

    def split_chunk(chunk: str) -> list[str]:
        if len(chunk) == 1 and _is_single(chunk):
            return [chunk]
        bare = chunk.strip(_PUNCTUATION)
        word = letters(bare)
        if not word or _OTHER in word or word in fillers:
            return split(chunk)
        for rule in rules:
            if rule(word) != word:
                return split(chunk)
        return split(chunk) if bare != chunk and vocabulary.is_numeral(word) else [word]

    return split_chunk
