"""ELAN's `.eaf`: tiers of annotations, each timed by two slots or by the one that it refers to."""

from xml.etree import ElementTree

from harness.formats.annotations.tiers import Tier, read_tiers
from harness.formats.files import File
from harness.formats.table import Table
from harness.transcripts.model import Segment


def recognizes(file: File) -> bool:
    return any("<ANNOTATION_DOCUMENT" in line for line in file.head[:5])


def read(file: File) -> Table:
    text = file.text().lstrip()
    try:
        if "<!ENTITY" in text:  # ELAN defines none, and they can expand without bound.
            raise ValueError("it defines entities")
        root = ElementTree.fromstring(text)
        if root.tag != "ANNOTATION_DOCUMENT":
            raise ValueError(f"it starts with <{root.tag}>")
        tiers = _tiers(root)
    except (ElementTree.ParseError, ValueError, OverflowError) as error:
        raise file.error(None, f"not an ELAN file ({error}). Save it again from ELAN.") from error
    return read_tiers("eaf", file, tiers)


def _tiers(root: ElementTree.Element) -> list[Tier]:
    slots = {
        slot.get("TIME_SLOT_ID"): int(value) / 1000
        for slot in root.iter("TIME_SLOT")
        if (value := slot.get("TIME_VALUE"))
    }
    by_id = {each.get("ANNOTATION_ID"): each for each in root.iterfind("TIER/ANNOTATION/*")}

    def segment(annotation: ElementTree.Element) -> Segment:
        timed = annotation
        for _ in range(20):  # Far deeper than any hierarchy of tiers, and no circle holds us.
            timed = by_id.get(timed.get("ANNOTATION_REF", ""), timed)
        start, end = (slots.get(timed.get(f"TIME_SLOT_REF{n}")) for n in (1, 2))
        return Segment(annotation.findtext("ANNOTATION_VALUE") or "", start, end)

    return [
        Tier(
            tier.get("TIER_ID", ""),
            list(map(segment, tier.iterfind("ANNOTATION/*"))),
            tier.get("PARTICIPANT"),
            tier.get("PARENT_REF"),
        )
        for tier in root.iter("TIER")
    ]
