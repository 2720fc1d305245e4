"""How well and how fast numbers are read outside English: spoken and written pairs, and FLEURS."""

import json
import random
import re
import sys
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import harness
from benchmarks.jobs import texts
from benchmarks.timing import Cost, _run, alternating, header, row
from harness.normalizers import get_normalizer

KINDS = "cardinal", "ordinal", "decimal", "money"
MANY, FEW = 18_000, 100
_PIECE = r"[\u3000-\u9fff]|[^\s\u3000-\u9fff]+ ?"
# These four have no clips. They are timed on a relative's, with their own number words mixed in.
STAND_INS = {"it": "es", "pt": "es", "nl": "de", "sv": "de"}
OWN_NUMBERS = {
    "it": "milleottocentottantanove, venticinque euro, un, terzo, alle sette e trenta, uno",
    "pt": "mil e oitocentos e nove, vinte e cinco reais, um, terceiro, às sete e meia, uma",
    "nl": "achttienhonderdnegen, vijfentwintig euro, een, derde, half acht, een",
    "sv": "artonhundranio, tjugofem kronor, en, tredje, halv åtta, ett",
}


def main(options: Namespace, folder: Path) -> None:
    data = options.data.parent
    _print_pairs(data)
    _print_clips(data)
    _print_speed(options, folder)


def pair_results(data: Path) -> dict[tuple[str, str], list[bool]]:
    """Return whether each spoken form equals its written one, by language and kind."""
    results = defaultdict(list)
    for line in (data / "number-pairs.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        code, kind, spoken, written = line.split("\t")
        words = get_normalizer("standard", code).words
        for key in ((code, kind), ("all", kind)):
            results[key].append(words(spoken) == words(written))
    return results


def _print_pairs(data: Path) -> None:
    results = pair_results(data)
    header("Equal pairs", *KINDS)
    for code in [*sorted({code for code, _ in results} - {"all"}), "all"]:
        found = (results.get((code, kind)) for kind in KINDS)
        row(code, *(f"{sum(each)} of {len(each)}" if each else "" for each in found))


def vendors(data: Path, code: str) -> list[list[str]]:
    return [texts(str(path)) for path in sorted((data / "fleurs" / code).iterdir())]


def clip_errors(data: Path, code: str, normalizer: str) -> tuple[int, int]:
    """Return the errors between vendors where one alone writes digits, and where neither does."""
    words, errors = get_normalizer(normalizer, code).words, [0, 0, 0]
    for one, other in combinations(vendors(data, code), 2):
        for pair in zip(one, other, strict=True):
            with_digits = sum(bool(re.search(r"\d", text)) for text in pair)
            errors[with_digits] += Levenshtein.distance(*map(words, pair))
    return errors[1], errors[0]


def _print_clips(data: Path) -> None:
    print()
    header("Errors", "One has digits: `basic`", "`standard`", "Neither: `basic`", "`standard`")
    table = {}
    for code in sorted({path.name for path in (data / "fleurs").iterdir()} - {"ko"}):
        before, after = (clip_errors(data, code, name) for name in ("basic", "standard"))
        table[code] = before[0], after[0], before[1], after[1]
        row(code, *table[code])
    row("all", *map(sum, zip(*table.values(), strict=True)))


def _spliced(data: Path, code: str, count: int) -> Iterator[list[str]]:
    """Yield two vendors' texts, each of the halves of two clips, with the digits drawn anew."""
    clips, chance = vendors(data, STAND_INS.get(code, code)), random.Random(0)
    for _ in range(count):
        first, second = chance.sample(range(len(clips[0])), 2)
        number = chance.choice(OWN_NUMBERS[code].split(", ")) if code in OWN_NUMBERS else ""
        digits = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
        pair = []
        for own in chance.sample(clips, 2):
            start, end = (re.findall(_PIECE, own[at]) for at in (first, second))
            middle = [f"{number} "] if number and first % 2 else []
            text = "".join([*start[: len(start) // 2], *middle, *end[len(end) // 2 :]])
            pair.append(text.translate(digits))
        yield pair


def _print_speed(options: Namespace, folder: Path) -> None:
    """Print how many times as fast as Whisper's basic normalizer with jiwer one call is."""
    print()
    header("Times as fast", f"{MANY:,} utterances", f"{FEW}, first call", f"{FEW}, second call")
    data = options.data.parent
    codes = sorted({path.name for path in (data / "fleurs").iterdir()} | {*STAND_INS})
    for code in filter(options.only.search, codes):
        ratios = []
        for count, calls in ((MANY, 1), (FEW, 1), (FEW, 2)):
            sides = list(zip(*_spliced(data, code, count), strict=True))
            (folder / "sides.json").write_text(json.dumps(sides))
            contestants = [partial(_cost, folder, whose, code, calls) for whose in ("ours", "peer")]
            ours, peer = (cost.seconds for cost in alternating(contestants, options.repeats))
            ratios.append(f"{peer / ours:.1f}x")
        row(code, *ratios)


def _cost(folder: Path, whose: str, code: str, calls: int) -> Cost:
    cost, printed = _run(["-m", "benchmarks.languages", whose, code, calls], folder)
    return Cost(float(printed[-1]), cost.megabytes)


def _time_scoring(whose: str, code: str, calls: str) -> float:
    """Return the processor time of the last call. Our first includes loading the language."""
    import jiwer
    from whisper_normalizer.basic import BasicTextNormalizer

    sides, wer = json.loads(Path("sides.json").read_text()), harness.wer
    normalize, rate = BasicTextNormalizer(), jiwer.cer if code in ("ja", "ko", "zh") else jiwer.wer
    for _ in range(int(calls)):
        start = time.process_time()
        if whose == "ours":
            wer(*sides, code)
        else:
            rate(*(list(map(normalize, side)) for side in sides))
    return time.process_time() - start


if __name__ == "__main__":
    print(_time_scoring(*sys.argv[1:]))
