"""Finding and cutting audio."""

import io
import wave

import pytest

from harness import HarnessError
from harness.audio import Clip, as_mp3, find_clips, seconds_of, write_wav
from harness.transcripts.model import Transcripts
from tests.audio import tones

av = pytest.importorskip("av")


def references(paths, root="", **fields):
    ids = [f"u{n}" for n in range(len(paths))]
    return Transcripts("ref", [""] * len(paths), ids, fields, audio_paths=paths, audio_root=root)


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def found(folder, *paths):
    clips = find_clips(references(list(paths)), folder)
    return [clip and clip.path.relative_to(folder).as_posix() for clip in clips]


def test_paths_start_at_the_manifest_unless_a_root_is_given(tmp_path):
    touch(tmp_path, "old/a.wav", "new/a.wav")
    said = references(["a.wav"], str(tmp_path / "old"))
    assert find_clips(said, None) == [Clip(tmp_path / "old" / "a.wav")]
    assert find_clips(said, tmp_path / "new") == [Clip(tmp_path / "new" / "a.wav")]


def test_paths_of_another_machine_are_found_by_their_end(tmp_path):
    touch(tmp_path, "ann/a.wav", "bob/a.wav")
    assert found(tmp_path, "/gone/ann/a.wav", r"D:\gone\bob\a.wav") == ["ann/a.wav", "bob/a.wav"]


def test_a_file_that_may_be_another_utterances_is_not_taken(tmp_path):
    touch(tmp_path, "a.wav", "bob/b.wav", "x/c.wav", "y/c.wav")
    assert found(tmp_path, "ann/a.wav", "bob/a.wav", "ann/b.wav", "c.wav") == [None] * 4


def test_without_paths_the_id_names_the_file(tmp_path):
    touch(tmp_path, "deep/u0.flac", "u1.txt")
    assert found(tmp_path, None, None) == ["deep/u0.flac", None]


def test_times_and_channels_make_a_part(tmp_path):
    touch(tmp_path, "a.wav")
    said = references(["a.wav"] * 2, start=[1, 2.5], end=[2, 4], channel=["B", "A"])
    path = tmp_path / "a.wav"
    assert find_clips(said, tmp_path) == [Clip(path, 1, 1, 1), Clip(path, 2.5, 1.5, 0)]


def encoded(wav, suffix, codec):
    with av.open(str(wav)) as source, av.open(str(wav.with_suffix(suffix)), "w") as target:
        stream = target.add_stream(codec, rate=48_000, layout="mono")
        for frame in [*source.decode(audio=0), None]:
            target.mux(stream.encode(frame))
    return wav.with_suffix(suffix)


@pytest.mark.parametrize(
    "kind", [None, (".flac", "flac"), (".mp3", "libmp3lame"), (".m4a", "aac"), (".ogg", "libopus")]
)
def test_a_cut_holds_exactly_its_part(tmp_path, kind):
    path = tones.write(tmp_path / "a.wav", "red green blue pink grey teal")
    write_wav(Clip(encoded(path, *kind) if kind else path, 3, 2), cut := tmp_path / "cut.wav")
    assert tones.hear(cut) == "pink grey"
    with wave.open(str(cut)) as file:
        assert file.getnframes() == 2 * file.getframerate()


def test_a_cut_holds_only_its_channel(tmp_path):
    path = tones.write(tmp_path / "a.wav", "red green", "gold lime")
    write_wav(Clip(path, 1, None, 1), tmp_path / "cut.wav")
    assert tones.hear(tmp_path / "cut.wav") == "lime"


def test_an_mp3_is_small_and_as_long_as_its_clip(tmp_path):
    clip = Clip(tones.write(tmp_path / "a.wav", "red green blue", "red green blue"), 1)
    data = as_mp3(clip)
    with av.open(io.BytesIO(data)) as source:
        assert source.duration / 1e6 == pytest.approx(seconds_of(clip), abs=0.15) == 2
    assert len(data) < 8000


def test_tags_in_another_encoding_do_no_harm(tmp_path):
    path = tones.write(tmp_path / "a.wav", "red green")
    data, tag = path.read_bytes(), b"LIST\x10\0\0\0INFOINAM\x04\0\0\0\xe9t\xe9\0"
    path.write_bytes(data[:36] + tag + data[36:])
    write_wav(Clip(path, 1), tmp_path / "cut.wav")
    assert tones.hear(tmp_path / "cut.wav") == "green"


def test_audio_that_cannot_be_had_is_refused(tmp_path):
    (tmp_path / "bad.wav").write_text("no audio")
    with pytest.raises(HarnessError, match=r"bad\.wav cannot be decoded"):
        as_mp3(Clip(tmp_path / "bad.wav"))
    with pytest.raises(HarnessError, match="no audio at 9 s"):
        as_mp3(Clip(tones.write(tmp_path / "a.wav", "red green"), 9, 1))
