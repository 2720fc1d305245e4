"""Azure's JSON: batch and fast transcription, and the result of one utterance."""

from harness.formats.table import Record
from harness.formats.vendors.result import Recognition, UnusableError, spoken
from harness.transcripts.model import Segment

STREAM = "\0azure"
"""The key under which the results of continuous recognition are handed over."""
_TICKS = 10**7
_SILENCE = ("NoMatch", "InitialSilenceTimeout", "BabbleTimeout", "EndOfDictation")


def read(document: Record) -> Recognition | None:
    if document.keys() & {"combinedRecognizedPhrases", "recognizedPhrases"}:
        phrases = [
            _phrase(part, part["nBest"][0]["display"], "InTicks", _TICKS)
            for part in document.get("recognizedPhrases", ())
            if _is_heard(part.get("recognitionStatus"))
        ]
        return _whole(document.get("combinedRecognizedPhrases"), "display", phrases)
    if "combinedPhrases" in document:
        phrases = [_phrase(p, p["text"], "Milliseconds", 1000) for p in document.get("phrases", ())]
        return _whole(document["combinedPhrases"], "text", phrases)
    if document.keys() & {STREAM, "RecognitionStatus", "DisplayText", "NBest"}:
        results = document.get(STREAM, [document])
        heard = [each for each in results if _is_heard(each.get("RecognitionStatus"))]
        return Recognition(None, list(map(_utterance, heard)))
    return None


def _is_heard(status: object) -> bool:
    if status not in (None, "Success", 0, *_SILENCE):  # The SDK writes 0 for success.
        raise UnusableError
    return status not in _SILENCE


def _whole(combined: list[Record] | None, key: str, phrases: list[Segment]) -> Recognition:
    """Return a recording from the text of each channel, and the phrases if they are listed."""
    channels = [Segment(part[key], channel=str(n)) for n, part in enumerate(combined or ())]
    texts = None if combined is None else [each.text for each in channels]
    return Recognition(texts, phrases or channels)


def _phrase(part: Record, text: str, unit: str, per_second: int) -> Segment:
    start, length = part.get(f"offset{unit}"), part.get(f"duration{unit}", 0)
    if start is None and "offset" in part:
        start, length, per_second = _iso(part["offset"]), _iso(part.get("duration", "PT")), 1
    end = None if start is None else start + length
    return Segment(*spoken(text, start, end, part.get("speaker"), part.get("channel"), per_second))


def _iso(duration: str) -> float:
    """Return the seconds of a duration such as `PT1M2.5S`."""
    seconds, rest = 0.0, duration.removeprefix("PT")
    for unit, size in (("H", 3600), ("M", 60), ("S", 1)):
        number, _, rest = rest.rpartition(unit)
        seconds += float(number or 0) * size
    return seconds


def _utterance(result: Record) -> Segment:
    text = result["DisplayText"] if "DisplayText" in result else result["NBest"][0]["Display"]
    start = result.get("Offset")
    end = None if start is None else float(start) + float(result.get("Duration", 0))
    return Segment(*spoken(text, start, end, result.get("SpeakerId"), per_second=_TICKS))
