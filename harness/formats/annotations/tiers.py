"""Choose the tiers that hold speech, among those of words, phones, translations and notes."""

import re
from dataclasses import replace
from typing import NamedTuple

from harness.formats import names
from harness.formats.files import File, split_name
from harness.formats.recording import in_order, joined, letters, one_recording
from harness.formats.table import Table
from harness.transcripts.errors import first_few, unknown
from harness.transcripts.model import RECORDING, Segment

_UTTERANCES = re.compile(
    r"utterances?|utts?|sentences?|transcript(?:ion)?s?|text|tx|txt|orthography|ortho|phrases?"
    r"|turns?|speech|ipus?|default"
)
_WORDS = re.compile(r"words?|wrd|ort|tokens?|mots?")
_NO_SPEECH = re.compile(
    r"phon(?:s|e\w*|o\w+)?|phn|ipa|segments?|syll\w*|tones?|tobi|breaks?|morph\w*|gloss\w*|gls"
    r"|translations?|free|notes?|comments?|misc|events?|noises?|gestures?|gaze|emotions?|ref"
    r"|segnum|lang(?:uage)?|silences?|pauses?|lemmas?|topics?|title|pos"
)
_CODES = re.compile(r"^MAU$|(?<![^\W_])(?:KAN|mb|ge|ft)(?![^\W_])")
"""The phones of MAUS and the glosses of Toolbox. In another case, they may be names."""
_PAUSES = {"sil", "sp", "spn", "<sil>", "<p:>", "<eps>", "#", "_"}
_UNSURE = re.compile(r"</?UNSURE>")
_UNHEARD = re.compile(r"<(?:UNIN|INAUDIBLE_SPEECH)/>")


class Tier(NamedTuple):
    name: str
    segments: list[Segment]
    participant: str | None = None
    parent: str | None = None
    """The tier that it annotates."""


def read_tiers(format: str, file: File, tiers: list[Tier]) -> Table:
    """Return one recording from the tiers that `--text-field` names, or else those of speech."""
    told = file.source.text_field
    chosen = _named(tiers, told, file) if told else _speech(tiers, file)
    segments = [
        each._replace(text=_spoken(each.text), speaker=_speaker(tier))
        for tier in chosen
        for each in tier.segments
        if each.text.strip() not in _PAUSES
    ]
    table = one_recording(format, file, in_order(segments))
    if told:
        table.columns[told] = table.columns.pop("text")
    # `visit_doctor`, whose one tier is `Doctor`, is a part of the recording `visit`.
    speaker = _speaker(chosen[0]) if len(chosen) == 1 else None
    stem = split_name(file.name)[0]
    if speaker and (part := re.fullmatch(rf"(?i)(.+)[-_. ]{re.escape(speaker)}", stem)):
        return replace(table, columns=table.columns | {RECORDING: [part[1]]}, in_parts=True)
    return table


def _named(tiers: list[Tier], told: str, file: File) -> list[Tier]:
    known = [tier.name for tier in tiers]
    wanted = [told] if told in known else [name.strip() for name in told.split(",")]
    for name in wanted:
        if name not in known:
            raise unknown("tier", name, known, file.name)
    return [tier for tier in tiers if tier.name in wanted]


def _speech(tiers: list[Tier], file: File) -> list[Tier]:
    """Return one tier for each speaker: that of utterances if there is one, else that of words."""
    filled = [tier for tier in tiers if any(each.text.strip() for each in tier.segments)]
    if len(filled) == 1 and any(" " in each.text.strip() for each in filled[0].segments):
        return filled
    best: dict[str | None, Tier] = {}
    for tier in sorted(filter(_rank, filled), key=_rank):
        rival = best.setdefault(_speaker(tier), tier)
        if rival is not tier and _rank(rival) == _rank(tier):
            raise _unclear(file, [rival, tier])
    if len(best) > 1 and None in best:
        if _rank(best[None]) < 3:  # `text` beside `English`, which may be a speaker or not.
            raise _unclear(file, list(best.values()))
        del best[None]
    if filled and not best:
        raise _unclear(file, filled)
    return _of_different_speakers(list(best.values()), file)


def _of_different_speakers(tiers: list[Tier], file: File) -> list[Tier]:
    """Return the tiers without those that are another level of one of them, whatever their name."""
    kept = {tier.name: tier for tier in tiers}
    by_letters: dict[str, list[Segment]] = {}
    by_times: dict[object, Tier] = {}
    for tier in sorted(tiers, key=lambda tier: len(tier.segments)):
        said = [each for each in tier.segments if each.text.strip() not in ("", *_PAUSES)]
        if len(by_letters.setdefault(letters(joined(said)), said)) < len(said):
            kept.pop(tier.name, None)  # The words of another tier's utterances.
            continue
        # Two people do not start and stop together again and again, as a translation does.
        twin = by_times.setdefault(tuple(each[1:3] for each in said), tier)
        if tier.parent in kept or (twin is not tier and len(said) > 2 and said[0].end is not None):
            raise _unclear(file, [kept.get(tier.parent or "", twin), tier])
    return [tier for tier in tiers if tier.name in kept]


def _rank(tier: Tier) -> int:
    """Return 1 for utterances, 2 for a speaker's name, 3 for words and 0 for no speech."""
    parts = names.fold(tier.name).split("_")
    is_note = any(map(_NO_SPEECH.fullmatch, parts)) or _CODES.search(tier.name)
    if is_note or parts in (["speaker"], ["speakers"]):
        return 0
    if any(map(_WORDS.fullmatch, parts)):
        return 3
    return 1 if any(map(_UTTERANCES.fullmatch, parts)) else 0 if tier.parent else 2


def _speaker(tier: Tier) -> str | None:
    """Return the participant, or the tier's name without its level: `Ann - words` is Ann's."""
    parts = re.split(r"[-_@\s]+", tier.name)
    own = [
        x for x in parts if not (_WORDS.fullmatch(x.lower()) or _UTTERANCES.fullmatch(x.lower()))
    ]
    return tier.participant or (tier.name if own == parts else " ".join(own)) or None


def _spoken(text: str) -> str:
    return " ".join(_UNHEARD.sub(" <unintelligible> ", _UNSURE.sub("", text)).split())


def _unclear(file: File, tiers: list[Tier]) -> Exception:
    return file.error(
        None,
        f"cannot tell which of the tiers {first_few([tier.name for tier in tiers])} hold the "
        "speech. Name them, with commas between, in --text-field (for outputs --hyp-text-field).",
    )
