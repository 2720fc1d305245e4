"""The JSON that a recognizer or a vendor's API returns for one recording."""

from typing import Any

from harness.formats import names
from harness.formats.files import File
from harness.formats.recording import one_recording
from harness.formats.table import Record, Table

_GOOGLE = {"results", "totalBilledTime", "total_billed_time", "requestId", "request_id", "metadata"}
_DETAILS = {"segments", "words", "chunks", "usage"}
_UNFINISHED = ("error", "failed", "queued", "processing", "in_progress")


def read_document(file: File, document: Record) -> Table | None:
    """Return the recording's transcript, or `None` if this is no vendor's layout."""
    status = str(document.get("status", "")).lower()
    failure = document.get("error") or document.get("err_msg")
    if isinstance(failure, str | dict) or status in _UNFINISHED:
        raise file.error(None, "the recognition failed or did not finish. Run it again.")
    try:
        found = _pieces(document, file)
        return found and one_recording(found[0], file, (), " ".join(map(str.strip, found[1])))
    except (TypeError, KeyError, IndexError, AttributeError) as error:
        raise file.error(
            None, f"a recognizer's result with a part null or missing ({error!r}). Fetch it again."
        ) from error


def _pieces(document: Record, file: File) -> tuple[str, list[Any]] | None:
    if isinstance(document.get("response"), dict):  # Google's long-running operation
        document = document["response"]
    results = document.get("results")
    if isinstance(results, dict) and "transcripts" in results:
        return "aws", [part["transcript"] for part in results["transcripts"]]
    if isinstance(results, dict) and "channels" in results:
        return "deepgram", list(map(_first_alternative, results["channels"]))
    if isinstance(results, list) and any("alternatives" in result for result in results):
        return "google", list(map(_first_alternative, results))
    if "combinedRecognizedPhrases" in document:
        return "azure", [part["display"] for part in document["combinedRecognizedPhrases"]]
    if "combinedPhrases" in document:
        return "azure", [part["text"] for part in document["combinedPhrases"]]
    if "DisplayText" in document:
        return "azure", [document["DisplayText"]]
    # For silence, Google leaves out the alternatives, the results or everything.
    if document.keys() - {"@type"} <= _GOOGLE and (document or file.in_folder):
        keys = {names.fold(key) for result in results or () for key in result}
        if keys <= {"result_end_time", "result_end_offset", "language_code", "channel_tag"}:
            return "google", []
    return _whisper_pieces(document)


def _whisper_pieces(document: Record) -> tuple[str, list[Any]] | None:
    if "text" in document and "status" in document and document.keys() & {"audio_url", "words"}:
        return "assemblyai", [document["text"]]
    if document.keys() & {*names.ID, *names.PATH, *names.OUTPUT}:
        return None  # A row of a manifest.
    if "text" in document and (document.keys() & _DETAILS or len(document) == 1):
        return "whisper", [document["text"]]
    for key in ("segments", "transcription"):  # WhisperX and whisper.cpp
        parts = document.get(key)
        if isinstance(parts, list) and all(
            isinstance(part, dict) and not isinstance(part.get("id"), str) for part in parts
        ):
            return "whisper", [part["text"] for part in parts]
    return None


def _first_alternative(result: Record) -> Any:
    return (result.get("alternatives") or [{}])[0].get("transcript", "")
