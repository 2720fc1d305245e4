"""Inputs: seeded synthetic test sets, which the code was not tuned on, and changed real ones."""

import gzip
import json
import random
import re
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

_COMMON = (
    "the of and to a in that is it's we you for on with as I this was are be at have not they "
    "don't will two five twenty hundred percent Dr. um well so colour"
)
_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in ("a", "e", "i", "o", "u", "an", "er")]


class Language:
    """Words with Zipf's frequencies, among them numbers and punctuation."""

    def __init__(self, code: str) -> None:
        self.rng = rng = random.Random(code)
        self.space = " " if code == "en" else ""
        if code == "en":
            rare = ["".join(rng.choices(_SYLLABLES, k=rng.randint(1, 4))) for _ in range(50_000)]
            self.words = _COMMON.split() + rare
            self.marks = ",", "."
        else:
            characters = [chr(0x4E00 + n) for n in range(5000)]
            self.words = [
                "".join(rng.choices(characters, k=rng.randint(1, 2))) for _ in range(9000)
            ]
            self.marks = "，", "。"
        self.weights = list(accumulate(1 / rank for rank in range(3, len(self.words) + 3)))

    def sentence(self, length: int) -> list[str]:
        words = self.rng.choices(self.words, cum_weights=self.weights, k=length)
        for position in self.rng.choices(
            range(length), k=round(length / 40 + self.rng.random() / 2)
        ):
            words[position] = self.rng.choice(["{}", "{}%", "${}"]).format(
                self.rng.randint(1, 3000)
            )
        words[length // 2] += self.marks[0]
        words[-1] += self.marks[1]
        return words

    def misheard(self, words: list[str], rate: float) -> list[str]:
        heard = list(words)
        for _ in range(int(rate * len(words) + self.rng.random())):
            position = self.rng.randrange(len(heard) + 1)
            other = self.rng.choices(self.words, cum_weights=self.weights, k=self.rng.randint(0, 1))
            heard[position : position + self.rng.randint(not other, 1)] = other
        return heard


def write_corpus(folder: Path, code: str, count: int) -> None:
    """ref.jsonl, v1.jsonl, v2.jsonl, keywords.txt and weights.txt, with 20 words an utterance."""
    language = Language(code)
    folder.mkdir(exist_ok=True)
    files = [(folder / f"{name}.jsonl").open("w", encoding="utf-8") for name in ("ref", "v1", "v2")]
    for n in range(count):
        said = language.sentence(language.rng.randint(4, 36))
        about = {"speaker": f"s{n // 40}", "accent": f"a{n // 40 % 7}", "duration": len(said) / 2.5}
        timed = {"processing_time": round(language.rng.random(), 3)}
        sides = [(said, about), *((language.misheard(said, r), timed) for r in (0.12, 0.14))]
        for file, (words, more) in zip(files, sides, strict=True):
            record = {"id": f"s{n // 40}-{n:07}", "text": language.space.join(words), **more}
            file.write(json.dumps(record, ensure_ascii=False) + "\n")
    for file in files:
        file.close()
    terms = sorted(set(language.words[200:1200]))
    (folder / "keywords.txt").write_text("\n".join(terms), "utf-8")
    weights = "".join(f"{term}\t2\n" for term in terms if language.space or len(term) == 1)
    (folder / "weights.txt").write_text(weights, "utf-8")


def rewritten(source: Path, target: Path, change: Callable[[str], str]) -> Path:
    """Write a copy of a compressed JSON Lines file with each text changed."""
    with gzip.open(source, "rt", encoding="utf-8") as file:
        records = [each | {"text": change(each["text"])} for each in map(json.loads, file)]
    target.write_text("".join(json.dumps(each) + "\n" for each in records))
    return target


def lower_case(text: str) -> str:
    """Return a text as people score it without a normalizer."""
    return " ".join(re.sub(r"[^\w\s']", " ", text.lower()).split())
