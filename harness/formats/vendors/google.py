"""Google's JSON: v1 and v2, batch and streaming, with keys in camel or snake case.

IBM's has the same shape.
"""

from harness.formats import names
from harness.formats.recording import SpokenWord, letters
from harness.formats.table import Record
from harness.formats.vendors.result import Recognition, UnusableError, best, interleaved, spoken

STREAM = "\0google"
"""The key under which the responses of streaming recognition are handed over."""
_OF_AN_ANSWER = {"results", "total_billed_time", "total_billed_duration"}
_TOP = {*_OF_AN_ANSWER, "request_id", "metadata", "type", "result_index"}
_SILENT_RESULT = {
    "result_end_time",
    "result_end_offset",
    "language_code",
    "channel_tag",
    "is_final",
}


def read(document: Record) -> Recognition | None:
    results = _results(document)
    if results is None:
        return None
    if any(result.keys() & {"is_final", "final", "stability"} for result in results):
        # An interim result is repeated by the final one. `false` may be left out.
        results = [result for result in results if result.get("is_final") or result.get("final")]
        if not results:
            raise UnusableError
    results = [result for result in results if best(result)]
    texts = [best(result).get("transcript", "") for result in results]
    words = list(map(_words, results))
    if len(results) > 1 and _repeats_all(words):
        words = words[-1:]
        if letters(texts[-1]).startswith(letters("".join(texts[:-1]))):
            texts = texts[-1:]
    language = results[0].get("language_code") if results else None
    return Recognition(texts, interleaved([word for part in words for word in part]), language)


def _results(document: Record) -> list[Record] | None:
    """Return the list of results wherever it lies, or `None` if this is not Google's."""
    if STREAM in document:
        if any(response.get("error") for response in document[STREAM]):
            raise UnusableError
        document = {"results": [x for each in document[STREAM] for x in each.get("results", ())]}
    elif isinstance(document.get("response"), dict):  # A long-running operation.
        document = document["response"]
    top = _folded(document)
    found = top.get("results") or []
    if isinstance(found, dict) and all("://" in uri for uri in found):
        return _batch(found)
    if not (isinstance(found, list) and all(isinstance(result, dict) for result in found)):
        return None
    results = list(map(_folded, found))
    if any("alternatives" in result for result in results):
        if any(
            best(result) and not best(result).keys() & {"transcript", "words", "confidence"}
            for result in results
        ):
            return None
        return results
    return [] if _is_silence(top, results) else None


def _is_silence(top: Record, results: list[Record]) -> bool:
    """For silence, Google leaves out the alternatives, or the results and keeps the bill."""
    if not (top.keys() <= _TOP and all(result.keys() <= _SILENT_RESULT for result in results)):
        return False
    keys = top.keys() | _folded(top.get("metadata") or {}).keys()
    return keys <= _TOP and (
        not _OF_AN_ANSWER.isdisjoint(keys) or "google." in str(top.get("type"))
    )


def _batch(by_uri: Record) -> list[Record]:
    """Return the results of a v2 batch, which are keyed by the audio's address."""
    if len(by_uri) > 1:
        raise UnusableError("holds the results of several recordings. Save each in its own file.")
    [outcome] = map(_folded, by_uri.values())
    if (outcome.get("error") or {}).keys() & {"code", "message"}:
        raise UnusableError
    transcript = (outcome.get("inline_result") or outcome).get("transcript")
    if transcript is None:
        raise UnusableError("only says where the result is stored. Download that file instead.")
    return list(map(_folded, transcript.get("results", ())))


def _words(result: Record) -> list[SpokenWord]:
    """Return a result's words, or its whole text as one piece that ends where the result does."""
    channel, said = result.get("channel_tag"), best(result)
    if not said.get("words"):
        end = result.get("result_end_time", result.get("result_end_offset"))
        return [spoken(said.get("transcript", ""), end if channel else None, end, None, channel)]
    words = []
    for word in map(_folded, said["words"]):
        end = word.get("end_time", word.get("end_offset"))
        start = word.get("start_time", word.get("start_offset", end and 0))  # 0 is left out.
        speaker = word.get("speaker_label") or word.get("speaker_tag") or None
        words.append(spoken(word["word"], start, end, speaker, channel))
    return words


def _repeats_all(words: list[list[SpokenWord]]) -> bool:
    """Return whether the last result lists every word again, as it does with diarization."""
    first, again = words[0][0], words[-1][0]
    if again[3] is None:
        return False
    return first[3] is None or (first[:2] == again[:2] and len(words[-1]) > len(words[0]))


def _folded(record: Record) -> Record:
    return {names.fold(key): value for key, value in record.items()}
