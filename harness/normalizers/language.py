"""A language's code, and the object that holds its rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from harness.normalizers.changes import Log, TextRule, Tokenizer, apply_rules
from harness.normalizers.characters import JOIN_ELISION, form_and_case, punctuation
from harness.normalizers.chunks import by_chunk
from harness.normalizers.number_format import number_format
from harness.normalizers.scripts import script_rules
from harness.normalizers.tables import LANGUAGES
from harness.transcripts.errors import HarnessError

UNDETERMINED = "und"

_CODE = (
    r"(?P<language>[a-z]{2,3})(?P<extension>-[a-z]{3})?(?P<script>-[a-z]{4})?"
    r"(?P<region>-[a-z]{2}|-[0-9]{3})?"
    r"(?P<rest>(?:-[a-z0-9]{5,8}|-[0-9][a-z0-9]{3})*(?:-[a-z](?:-[a-z0-9]{1,8})+)?)"
)


def canonical_language(code: str) -> str:
    """Write `zh_cn` as `zh-CN` and `eng` as `en`, so that one language has one signature."""
    if code in LANGUAGES.word_set("two letters"):
        return code
    if match := re.fullmatch(_CODE, str(code).lower().replace("_", "-")):
        language, extension, script, region, rest = match.groups("")
        if extension and language in ("zh", "ar"):  # zh-yue is another way to write yue
            language, extension = extension[1:], ""
        language = LANGUAGES.mapping("aliases").get(language, language)
        if len(language) == 3 or language in LANGUAGES.word_set("two letters"):
            return language + extension + script.title() + region.upper() + rest
    raise HarnessError(
        f"{code!r:.80} is not a language code. Use a BCP 47 code such as en, en-GB, de or zh-CN."
    )


def stated_language(cell: str) -> str | None:
    """Return the code for `de_DE`, `<|de|>` or `Swiss German`, or None if it names no language."""
    names = LANGUAGES.mapping("names")
    if named := {names[word] for word in re.findall(r"\w+", cell.lower()) if word in names}:
        return min(named) if len(named) == 1 else None
    try:
        code = canonical_language(cell.strip().strip("<|>"))
    except HarnessError:
        return None
    return None if code in ("und", "unk", "mul", "mix", "nan") else code


def primary_language(code: str) -> str:
    return code.partition("-")[0]


@dataclass(frozen=True, eq=False)
class Language:
    """All that `standard` and `verbatim` know of one language."""

    code: str
    revision: int = 0
    """Added to that of the shared rules. Raise it whenever this language's output changes."""
    token: str = "word"
    """What a rate counts: "word" or "character"."""
    fillers: frozenset[str] = frozenset()
    decimal_comma: bool = False
    reads_numbers: bool = False
    """Whether its word rules take the place of the shared number format."""
    letter_variants: Mapping[str, str] = field(default_factory=dict)
    text_rules: Sequence[TextRule] = ()
    """For the whole text as it was written, before all others."""
    chunk_rules: Sequence[TextRule] = ()
    """For each piece between white space, in lower case and with its punctuation."""
    word_rules: Sequence[TextRule] = ()
    """For the whole text once punctuation and fillers are gone."""

    def regional(self, tag: str) -> "Language":
        """Return the rules for a canonical code such as es-MX. Most languages have one set."""
        return self

    def tokenizer(self, keep_fillers: bool) -> Tokenizer:
        """Return the function that turns speech, with no markup left in it, into tokens."""
        split = self.splitter(keep_fillers)

        def words(text: str, log: Log = None) -> list[str]:
            if "' " in text or "’ " in text or " '" in text or " ’" in text:
                text = apply_rules([JOIN_ELISION], text, log)
            return split(apply_rules(self.text_rules, text, log) if self.text_rules else text, log)

        return words

    def splitter(self, keep_fillers: bool) -> Tokenizer:
        """Return the rules for letters, punctuation and words. A subclass may wrap them."""
        rules = [*form_and_case(self.code), *script_rules(self.code, self.letter_variants)]
        rules += [*self.chunk_rules, ("punctuation", punctuation)]
        if not keep_fillers:
            rules.append(("filler", self._drop_fillers))
        digits = number_format(self.decimal_comma, known=self.code != UNDETERMINED)
        last = [*([] if self.reads_numbers else [("number format", digits)]), *self.word_rules]
        rewrite = by_chunk(rules)
        return lambda text, log=None: apply_rules(last, rewrite(text, log), log).split()

    def _drop_fillers(self, text: str) -> str:
        return " ".join(word for word in text.split() if word not in self.fillers)
