"""Tell which recognizer wrote a JSON document, and read it as one recording."""

from harness.formats.files import File
from harness.formats.recording import one_recording
from harness.formats.table import Record, Table
from harness.formats.vendors import cloud, whisper

_VENDORS = {
    "aws": cloud.aws,
    "deepgram": cloud.deepgram,
    "azure": cloud.azure,
    "google": cloud.google,
    "assemblyai": cloud.assemblyai,
    "whisper": whisper.read,
}
"""Each returns `None` for a document that is not its own."""
_UNFINISHED = ("error", "failed", "queued", "processing", "in_progress")


def read_document(file: File, document: Record) -> Table | None:
    """Return the recording's transcript, or `None` if this is no vendor's layout."""
    status = str(document.get("status", "")).lower()
    if isinstance(document.get("error") or document.get("err_msg"), str | dict) or (
        status in _UNFINISHED
    ):
        raise file.error(None, "the recognition failed or did not finish. Run it again.")
    try:
        for name, read in _VENDORS.items():
            if (document or file.in_folder) and (found := read(document)):
                text = None if found.texts is None else " ".join(map(str.strip, found.texts))
                # OpenAI names the language in English, which is no code.
                language = found.language if len((found.language or "").split("-")[0]) < 4 else None
                return one_recording(name, file, found.segments, text, language=language)
    except (TypeError, LookupError, AttributeError, ValueError, OverflowError) as error:
        raise file.error(
            None, f"a recognizer's result with a part null or missing ({error!r}). Fetch it again."
        ) from error
    return None
