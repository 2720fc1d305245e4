"""The counts of random meetings, against meeteval and pyannote.metrics where they are installed."""

import pytest

from harness.scoring.speakers import tcorc_errors, tcp_errors
from harness.scoring.speakers.mapping import cp_errors
from harness.scoring.speakers.turns import speech_time
from tests.measures.speakers.meetings import meeting, seglst


def pairs(count):
    for seed in range(count):
        size = 40 if seed % 10 == 0 else 8
        yield meeting(seed, "ABCD"[: 1 + seed % 4], size, 8), meeting(seed + 1000, "xyz", size, 8)


def test_word_errors_equal_meetevals():
    wer, io = pytest.importorskip("meeteval.wer"), pytest.importorskip("meeteval.io")
    for n, (said, heard) in enumerate(pairs(60)):
        theirs, collar = (io.SegLST(seglst(said)), io.SegLST(seglst(heard))), [0, 1, 5][n % 3]
        for ours, peer in [
            (cp_errors(said, heard, str.split), wer.cpwer(*theirs)),
            (tcp_errors(said, heard, str.split, collar), wer.tcpwer(*theirs, collar=collar)),
            (tcorc_errors(said, heard, str.split, collar), wer.tcorcwer(*theirs, collar=collar)),
        ]:
            assert ours[:2] == (peer["r"].errors, peer["r"].length)


def test_speech_time_equals_pyannotes():
    core = pytest.importorskip("pyannote.core")
    diarization = pytest.importorskip("pyannote.metrics.diarization")

    def annotation(segments):
        turns = core.Annotation()
        for track, s in enumerate(segments):
            turns[core.Segment(s.start, s.end), track] = s.speaker
        return turns

    for n, (said, heard) in enumerate(pairs(60)):
        collar, (start, end) = [0, 0.5][n % 2], [(-9, 999), (2, 11), (-9, 999)][n % 3]
        metric, uem = diarization.DiarizationErrorRate(), core.Timeline([core.Segment(start, end)])
        # The collars lie around the turns as given, and a speaker who overlaps themself is one.
        uem = metric.extrude(uem, annotation(said), collar=collar)
        peer = metric(
            annotation(said).support(), annotation(heard).support(), uem=uem, detailed=True
        )
        ours = speech_time(said, heard, collar, [(-1000, start), (end, 1000)])
        kinds = "missed detection", "false alarm", "confusion", "total"
        assert [n / 1e6 for n in ours[:4]] == pytest.approx([peer[k] for k in kinds], abs=1e-4)
