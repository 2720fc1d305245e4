"""The names that tools and people give to columns, and the look of an id."""

import re
from collections.abc import Collection
from functools import lru_cache

from harness.transcripts import model


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


NUMBERED_REFERENCE = re.compile(r"ref(?:erence)?_?\d{1,3}")
REFERENCE = _names(
    "reference references ref refs reference_text ref_text reference_transcript "
    "reference_transcription ground_truth groundtruth truth gold "
    "reference_0 reference0 ref_0 ref0 reference_1 reference1 ref_1 ref1"
)
OUTPUT = _names(
    "pred_text hypothesis hypotheses hyp hypothesis_text hyp_text prediction predictions pred "
    "predicted predicted_text prediction_text asr_text asr_output asr_transcript model_output"
)
EITHER = _names(
    "text sentence transcript transcription normalized_text text_normalized raw_text "
    "raw_transcription normalized_transcription txt wrd"
)
# These mean other things too, so they count only where no name above does.
MAYBE_REFERENCE = _names("target target_text label expected")
MAYBE_OUTPUT = _names("output asr recognized decoded")
TEXT = REFERENCE + OUTPUT + EITHER

ID = _names("id utt_id utterance_id uttid utt key uid segment_id audio_id clip_id sample_id wav_id")
PATH = _names(
    "audio_filepath file_name filename path file audio_path audio_file audio_filename filepath "
    "file_path wav_filename wav_path wav audio clip"
)

WHOLES = (model.CUT, "session_id", "meeting_id", model.RECORDING, "recording_id")
"""Columns that name what a timed row is a part of. The recording comes last."""
STARTS = (model.START, "start_time", "begin_time")

FIELDS = {
    alias: name
    for name, aliases in {
        model.SPEAKER: "speaker_id client_id spk spk_id speakerid speaker_name speaker_label spkr",
        model.RECORDING: "recording_id",
        model.DURATION: "duration_s duration_sec duration_seconds audio_duration "
        "audio_length_s dur",
        model.PROCESSING_TIME: "processing_time_s transcription_time transcription_time_s",
        model.ENTITIES: "keywords",
        model.CHANNEL: "",
        model.LANGUAGE: "lang locale language_code",
        model.OFFSET: "",
        model.START: "start_time begin_time",
        model.END: "end_time",
    }.items()
    for alias in (name, *aliases.split())
}
"""The canonical name for each name of a known field."""

NOTATION = "notation"
"""A column that says "sclite" on each row of a table whose references have alternatives."""

KNOWN = frozenset((*TEXT, *ID, *PATH, *FIELDS))


@lru_cache(4096)
def fold(name: str) -> str:
    """Return `pred_text` for `Pred Text` or `predText`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
    return re.sub(r"[\W_]+", "_", spaced).strip("_").casefold() or name


def canonical_field(name: str) -> str:
    """Return `speaker` for `Speaker ID`. A name without a known meaning stays as it is."""
    return FIELDS.get(fold(name), name)


def as_spelled_in(fields: Collection[str], name: str) -> str:
    """Return the field that a user means by `name`, or `name` itself if there is none."""
    same = (each for each in fields if fold(each) == fold(canonical_field(name)))
    return name if name in fields else next(same, name)


_NUMBER_IN_A_WORD = re.compile(r"[\d.,:/-]+(?:[^\W\d_]{1,2}|(?:-[^\W\d_]+)+)?")
_CODE = re.compile(r"[\w./\\-][\w./\\@#+=~:-]*(?<![.])")
_UNSPACED_SCRIPT = r"[\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af]"  # Slow to compile, and rarely used.


def looks_like_id(word: str) -> bool:
    """Whether a word is a code such as `s1-001`, `007` or `a.wav`, unlike `the`, `20` or `3rd`."""
    if model.AUDIO_SUFFIX.search(word) or re.fullmatch(
        r"0\d+|\d{5,}(?:-\d+)*|\d+-\d+-\d{3,}(?:-\d+)*|\d+-0\d+", word
    ):
        return True
    return bool(
        _CODE.fullmatch(word)
        and not _NUMBER_IN_A_WORD.fullmatch(word)
        and ("_" in word or (re.search(r"\d", word) and not re.search(_UNSPACED_SCRIPT, word)))
    )
