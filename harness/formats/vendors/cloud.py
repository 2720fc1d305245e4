"""The JSON of the cloud vendors' APIs."""

from harness.formats import names
from harness.formats.recording import SpokenWord, turns
from harness.formats.table import Record
from harness.formats.vendors.result import Recognition, best, spoken
from harness.transcripts.model import Segment

_GOOGLE = {"results", "total_billed_time", "request_id", "metadata", "type"}
_GOOGLE_SILENCE = {"result_end_time", "result_end_offset", "language_code", "channel_tag"}


def aws(document: Record) -> Recognition | None:
    results = document.get("results")
    if not (isinstance(results, dict) and "transcripts" in results):
        return None
    words: list[SpokenWord] = []
    for item in results.get("items", ()):
        text, keys = best(item)["content"], ("start_time", "end_time", "speaker_label")
        if item.get("type") == "punctuation" and words:
            words[-1] = (words[-1][0] + text, *words[-1][1:])
        else:
            words.append(spoken(text, *map(item.get, (*keys, "channel_label"))))
    texts = [part["transcript"] for part in results["transcripts"]]
    return Recognition(texts, turns(words), results.get("language_code"))


def deepgram(document: Record) -> Recognition | None:
    results = document.get("results")
    if not (isinstance(results, dict) and "channels" in results):
        return None
    channels = list(map(best, results["channels"]))
    words = (
        spoken(text, word.get("start"), word.get("end"), word.get("speaker"), n)
        for n, channel in enumerate(channels)
        for word in channel.get("words", ())
        if (text := word.get("punctuated_word", word["word"]))
    )
    return Recognition([channel.get("transcript", "") for channel in channels], turns(words))


def google(document: Record) -> Recognition | None:
    if isinstance(document.get("response"), dict):  # A long-running operation.
        document = document["response"]
    results = document.get("results") or []
    if not (isinstance(results, list) and any("alternatives" in result for result in results)):
        # For silence, Google leaves out the alternatives, the results or everything.
        silent = _folded(document).keys() <= _GOOGLE and all(
            _folded(result).keys() <= _GOOGLE_SILENCE for result in results
        )
        return Recognition([], []) if silent else None
    words = [
        spoken(w["word"], w.get("start_time"), w.get("end_time"), w.get("speaker_tag"), channel)
        for result in map(_folded, results)
        for channel in [result.get("channel_tag")]
        for w in map(_folded, best(result).get("words", ()))
    ]
    # With diarization, the last result repeats every word with its speaker.
    words = [word for word in words if word[3] not in (None, "0")] or words
    texts = [best(result).get("transcript", "") for result in results]
    return Recognition(texts, turns(words), _folded(results[0]).get("language_code"))


def azure(document: Record) -> Recognition | None:
    if "combinedRecognizedPhrases" in document:
        texts = [part["display"] for part in document["combinedRecognizedPhrases"]]
        phrases = [
            _phrase(part, part["nBest"][0]["display"], "InTicks", 10**7)
            for part in document.get("recognizedPhrases", ())
            if part.get("nBest")
        ]
        return Recognition(texts, phrases)
    if "combinedPhrases" in document:
        phrases = [_phrase(p, p["text"], "Milliseconds", 1000) for p in document.get("phrases", ())]
        return Recognition([part["text"] for part in document["combinedPhrases"]], phrases)
    return Recognition([document["DisplayText"]], []) if "DisplayText" in document else None


def assemblyai(document: Record) -> Recognition | None:
    if not ({"text", "status"} <= document.keys() and document.keys() & {"audio_url", "words"}):
        return None
    words = (
        spoken(w["text"], w.get("start"), w.get("end"), w.get("speaker"), w.get("channel"), 1000)
        for w in document.get("words") or ()
    )
    return Recognition([document["text"]], turns(words))


def _phrase(part: Record, text: str, unit: str, per_second: int) -> Segment:
    start = part.get(f"offset{unit}")
    end = None if start is None else start + part.get(f"duration{unit}", 0)
    return Segment(*spoken(text, start, end, part.get("speaker"), part.get("channel"), per_second))


def _folded(record: Record) -> Record:
    """Return the record with keys in snake case. Google's clients write either spelling."""
    return {names.fold(key): value for key, value in record.items()}
