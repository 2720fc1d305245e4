"""Tell which recognizer wrote a JSON document, and read it as one recording."""

from harness.formats.files import File
from harness.formats.recording import in_order, one_recording
from harness.formats.table import Record, Table
from harness.formats.vendors import azure, google, whisper, words
from harness.formats.vendors.result import Recognition, UnusableError

_VENDORS = {
    "aws": words.aws,
    "deepgram": words.deepgram,
    "speechmatics": words.speechmatics,
    "revai": words.rev,
    "assemblyai": words.assemblyai,
    "azure": azure.read,
    "google": google.read,
    "whisper": whisper.read,
}
"""Each returns `None` for a document that is not its own."""
_UNFINISHED = {"error", "failed", "queued", "processing", "in_progress", "running", "notstarted"}


def read_document(file: File, document: Record) -> Table | None:
    """Return the recording's transcript, or `None` if this is no vendor's layout."""
    try:
        _check_finished(document)
        for name, read in _VENDORS.items():
            if found := read(document):
                return _table(name, file, found)
    except UnusableError as error:
        raise file.error(None, str(error)) from error
    except (TypeError, LookupError, AttributeError, ValueError, OverflowError) as error:
        raise file.error(
            None, f"a recognizer's result with a part null or missing ({error!r}). Fetch it again."
        ) from error
    return None


def read_stream(file: File, responses: list[Record]) -> Table | None:
    """Return one recording from the responses of Google's or Azure's streaming, or `None`."""
    if all("RecognitionStatus" in each for each in responses):
        return read_document(file, {azure.STREAM: responses})
    if any("results" in each for each in responses):
        return read_document(file, {google.STREAM: responses})
    return None


def _check_finished(document: Record) -> None:
    if (
        isinstance(document.get("error") or document.get("err_msg"), str | dict)
        or str(document.get("status", "")).lower() in _UNFINISHED
        or document.get("done") is False  # Google's operation.
        or document.keys() == {"request_id"}  # Deepgram has only accepted the request.
    ):
        raise UnusableError


def _table(name: str, file: File, found: Recognition) -> Table:
    text = None if found.texts is None else " ".join(filter(None, map(str.strip, found.texts)))
    segments = found.segments
    if len({each.channel for each in segments if each.text}) > 1:
        # Each channel holds one side of a call, and only the times give the order.
        if any(each.start is None for each in segments):
            raise UnusableError(
                "has several channels and no times, so the order of the words is unknown. "
                "Request it again with word timestamps."
            )
        text, segments = None, in_order(segments)
    # OpenAI names the language in English, which is no code.
    language = found.language if len((found.language or "").split("-")[0]) < 4 else None
    return one_recording(name, file, segments, text, language=language)
