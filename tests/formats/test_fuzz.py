import random

import pytest

from harness.formats import NAMES, Source
from harness.transcripts.errors import HarnessError
from tests.formats.corpus import WRITERS, write_corpus

CORPUS = {"u1": "open { the / a } gate", "u2": "café (uh) 42", "u3": "go"}
TOKENS = [
    *(bytes([byte]) for byte in b"\"'{}[]()<>,;|:\t\n\r \\/@*-.0\0\xff"),
    *b"null true [] {} 1e999 -1 NaN \\ud800 --> ;; <ALT> text id duration start speaker".split(),
    b"9" * 5000,
    b"IGNORE_TIME_SEGMENT_IN_SCORING",
    "²".encode(),
]


def mutate(rng, content):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        end = start + rng.choice([0, 0, 1, 1, 4, 30])
        if rng.random() < 0.3 and (quoted := content.split(b'"')[1::2]):
            content = content.replace(b'"%s"' % rng.choice(quoted), rng.choice(TOKENS), 1)
        else:
            patch = rng.choice([rng.choice(TOKENS), b"", content[start:end] * 2])
            content = content[:start] + patch + content[end:]
    return content


@pytest.mark.parametrize("name", WRITERS)
def test_damaged_files_give_a_result_or_our_error(tmp_path, both, name, rounds=60):
    rng = random.Random(name)
    clean = write_corpus(tmp_path / "clean", rng.choice(["stm", "jsonl", "lines"]), CORPUS)
    root = write_corpus(tmp_path / "damaged", name, CORPUS)
    path = min(path for path in (tmp_path / "damaged").rglob("*") if path.is_file())
    original, unnamed = path.read_bytes(), tmp_path / "unnamed"
    for _ in range(rounds):
        for target in (path, unnamed):
            target.write_bytes(mutate(rng, original))
        source = rng.choice([root, root, unnamed, Source(path, rng.choice(NAMES))])
        try:
            sides = both(*rng.choice([(source, clean), (clean, source), (source, source)]))
        except HarnessError as error:
            assert str(error)
            continue
        for side in sides:
            assert len(set(side.labels)) == len(side.texts) > 0
            assert all(isinstance(text, str) for text in side.texts)
            assert all(len(column) == len(side) for column in side.fields.values())
