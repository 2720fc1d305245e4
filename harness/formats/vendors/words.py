"""The vendors whose JSON lists each word: AWS, Deepgram, Speechmatics, Rev AI and AssemblyAI."""

from harness.formats.recording import SpokenWord, turns
from harness.formats.table import Record
from harness.formats.vendors.result import Recognition, best, interleaved, spoken
from harness.transcripts.model import Segment


def aws(document: Record) -> Recognition | None:
    results = document.get("results")
    if not (isinstance(results, dict) and "transcripts" in results):
        return None
    # Older results list speakers and channels apart from the words.
    speakers = {
        item["start_time"]: item["speaker_label"]
        for turn in (results.get("speaker_labels") or {}).get("segments", ())
        for item in turn.get("items", ())
    }
    words: list[SpokenWord] = []
    for channel in (results.get("channel_labels") or {}).get("channels") or [results]:
        for item in channel.get("items", ()):
            text, start = best(item)["content"], item.get("start_time")
            if item.get("type") == "punctuation":
                _attach(words, text)
            else:
                who = item.get("speaker_label", speakers.get(start))
                words.append(
                    spoken(text, start, item.get("end_time"), who, channel.get("channel_label"))
                )
    texts = [part["transcript"] for part in results["transcripts"]]
    return Recognition(texts, interleaved(words), results.get("language_code"))


def deepgram(document: Record) -> Recognition | None:
    results = document.get("results")
    if not (isinstance(results, dict) and "channels" in results):
        return None
    channels = list(map(best, results["channels"]))
    words = [
        spoken(text, word.get("start"), word.get("end"), word.get("speaker"), n)
        for n, channel in enumerate(channels)
        for word in channel.get("words") or [{"word": channel.get("transcript", "")}]
        if (text := word.get("punctuated_word") or word["word"])
    ]
    language = next((each.get("detected_language") for each in results["channels"]), None)
    return Recognition(
        [each.get("transcript", "") for each in channels], interleaved(words), language
    )


def speechmatics(document: Record) -> Recognition | None:
    results = document.get("results")
    if not isinstance(results, list) or not (
        any("content" in best(item) for item in results) if results else "format" in document
    ):
        return None
    words: list[SpokenWord] = []
    opening, is_open = "", False  # A mark for the next word, and whether the last word goes on.
    for item in results:
        if item.get("type") == "speaker_change":
            continue
        said, side = best(item), item.get("attaches_to")
        if item.get("type") == "punctuation" and side == "next":
            opening += said["content"]
        elif item.get("type") == "punctuation" or is_open:
            _attach(words, said["content"])
            is_open = side == "both" and bool(words)
        else:
            start = item.get("start_time")
            who = None if said.get("speaker") == "UU" else said.get("speaker")  # Unknown.
            end = item.get("end_time", start)
            words.append(spoken(opening + said["content"], start, end, who, item.get("channel")))
            opening = ""
    about = document.get("metadata") or {}
    between = (about.get("language_pack_info") or {}).get("word_delimiter", " ")
    language = (about.get("transcription_config") or {}).get("language")
    return Recognition([between.join(word[0] for word in words)], interleaved(words), language)


def rev(document: Record) -> Recognition | None:
    if "monologues" not in document:
        return None
    segments: list[Segment] = []
    for monologue in document["monologues"]:
        words: list[SpokenWord] = []
        for item in monologue["elements"]:
            if item.get("type") == "punct":
                _attach(words, item["value"].strip())
            else:
                start = item.get("ts")
                end = item.get("end_ts", start)
                words.append(spoken(item["value"], start, end, monologue.get("speaker")))
        segments += turns(words)
    return Recognition(None, segments)


def assemblyai(document: Record) -> Recognition | None:
    if not ({"text", "status"} <= document.keys() and document.keys() & {"audio_url", "words"}):
        return None
    words = [
        spoken(w["text"], w.get("start"), w.get("end"), w.get("speaker"), w.get("channel"), 1000)
        for w in document.get("words") or ()
    ]
    return Recognition([document["text"]], interleaved(words))


def _attach(words: list[SpokenWord], mark: str) -> None:
    if words:
        words[-1] = (words[-1][0] + mark, *words[-1][1:])
