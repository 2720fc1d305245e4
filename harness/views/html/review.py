"""The page on which a person listens to disputed references and corrects them."""

import logging
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from markupsafe import Markup, escape
from rapidfuzz.distance import Indel

from harness.diagnosis.proposals import Proposal, propose
from harness.scoring.run import Run
from harness.transcripts.wording import printable
from harness.views.destination import StrPath, check_destination, write_atomically
from harness.views.html.audio import Players
from harness.views.html.environment import render

Marked = list[tuple[Markup, bool]]
"""The pieces of a text, each with whether the other text lacks it."""
_PIECE = re.compile(r"[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+ ?| ")
"""A word with the space after it, or one character of Chinese or Japanese."""


def write_review(
    out: StrPath,
    testset: str,
    version: int,
    runs: Sequence[Run],
    limit: int,
    players: Players | None,
) -> int:
    """Write the page, and return how many passages it holds."""
    check_destination(out)
    references = runs[0].references
    total, proposals = propose(runs, limit)
    items, labels = [], references.labels
    for proposal in proposals:
        whole = references.texts[proposal.row]
        text = whole[proposal.start : proposal.stop]
        tokens = runs[0].texts.normalizers[proposal.row].words(whole)
        player = players and players.player(runs, proposal.row, tokens, proposal.tokens)
        marked = _differences(text, proposal.text)
        items.append((labels[proposal.row], proposal, *marked, player))
    data = {
        "testset": testset,
        "version": version,
        "proposed": [each.text for each in proposals],
        "rows": _rows(proposals, labels, references.texts),
    }
    audio = players.summary() if players and items else ""
    values = {"items": items, "total": total, "runs": len(runs), "audio": audio, "data": data}
    write_atomically(out, render("review", testset=testset, number=version, **values))
    if audio:
        logging.getLogger("harness").info("%s", audio)
    return len(items)


def _rows(proposals: list[Proposal], labels: list[str], texts: list[str]) -> list[object]:
    """Return each reference in pieces: its text, and for each passage its number and text."""
    numbered = sorted(enumerate(proposals), key=lambda each: (each[1].row, each[1].start))
    rows: list[object] = []
    for row, own in groupby(numbered, lambda each: each[1].row):
        pieces: list[tuple[int | None, str]] = []
        text, position = texts[row], 0
        for number, each in own:
            pieces += [(None, text[position : each.start]), (number, text[each.start : each.stop])]
            position = each.stop
        rows.append({"id": labels[row], "pieces": [*pieces, (None, text[position:])]})
    return rows


def _differences(old: str, new: str) -> tuple[Marked, Marked]:
    """Return both texts in pieces that mark where they differ."""
    a, b = (_PIECE.findall(" ".join(text.split())) for text in (old, new))
    blocks = Indel.opcodes(a, b)
    return (
        _marked((a[each.src_start : each.src_end], each.tag) for each in blocks),
        _marked((b[each.dest_start : each.dest_end], each.tag) for each in blocks),
    )


def _marked(blocks: Iterable[tuple[list[str], str]]) -> Marked:
    texts = ((printable("".join(each)), tag != "equal") for each, tag in blocks if each)
    return [(escape(text), differs) for text, differs in texts]
