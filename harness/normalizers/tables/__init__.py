"""Word lists, kept as text files of `[section]` headings, rows and `#` comments."""

from pathlib import Path


class Tables:
    """The sections of the file `<name>.txt` that lies beside a module."""

    def __init__(self, module_file: str, name: str) -> None:
        text = Path(module_file).with_name(f"{name}.txt").read_text(encoding="utf-8")
        text = "\n".join(line for line in text.split("\n") if not line.startswith("#"))
        self.sections = dict(part.split("]\n", 1) for part in f"\n{text}".split("\n[")[1:])

    def word_set(self, section: str) -> frozenset[str]:
        return frozenset(self.sections[section].split())

    def rows(self, section: str) -> list[str]:
        """Return a section's rows, which end at a semicolon or with the line."""
        found = self.sections[section].replace("\n", ";").split(";")
        return [row for row in map(str.strip, found) if row]

    def mapping(self, section: str) -> dict[str, str]:
        """Return rows such as `a, b = c` as `{"a": "c", "b": "c"}`."""
        pairs = (row.split(" = ") for row in self.rows(section))
        return {key: value for keys, value in pairs for key in keys.split(", ")}


LANGUAGES = Tables(__file__, "languages")
TAGS = Tables(__file__, "tags")
COMMON_WORDS = Tables(__file__, "common_words")
