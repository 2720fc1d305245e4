"""Whole recordings against segments, speakers' files, scored regions and renamed files."""

import json
import random

import pytest

import harness
from harness.formats import Source
from harness.pairing import pair, read_outputs, read_references
from harness.transcripts.errors import HarnessError
from tests.formats.corpus import textgrid

OVERLAP = "r A ann 0 4 open the gate\nr A bob 1 2 yes\n"
TURNS = "r A ann 0 2 open the\nr A bob 2 4 gate now\n"


def seglst(*rows):
    keys = ("speaker", "start_time", "end_time", "words")
    return json.dumps([{"session_id": "r", **dict(zip(keys, row, strict=True))} for row in rows])


def test_seglst_rows_in_any_order(read):
    found = read("a.json", seglst((1, "0:00:02.5", "3", "now"), ("b", 0, 1, "go"), ("b", 4, 5, "")))
    assert (found.ids, found.texts) == (["r"], ["go now"])
    assert [x[1:4] for x in found.segments[0]] == [(0, 1, "b"), (2.5, 3, "1"), (4, 5, "b")]
    with pytest.raises(HarnessError, match="item 1: the segment ends before"):
        read("a.json", seglst(("a", 2, 1, "go")))


def test_rttm_words_lie_in_their_speakers_turn(read):
    rows = ["SPEAKER r 1 0 3 <NA> <NA> a", "LEXEME r 1 1 1 go lex a", "LEXEME r 1 1 1 no lex b"]
    found = read("a.rttm", "".join(f"{row} <NA> <NA>\n" for row in rows))
    assert [x[:4] for x in found.segments[0]] == [("go", 0, 3, "a"), ("no", 1, 2, "b")]


def test_overlapping_speakers_are_whole_recordings(write, both, read):
    ctm = write("b.ctm", "r A 0 1 open\nr A 1 1 yes\nr A 2 1 the\nr A 3 1 gate\n")
    references, outputs = both(write("a.stm", OVERLAP), ctm)
    assert references.ids == outputs.ids == read("a.stm", OVERLAP).ids == ["r"]
    assert [x.speaker for x in references.segments[0]] == ["ann", "bob"]
    by_segment = write("b.txt", "r_A_0.000_4.000 open\nr_A_1.000_2.000 yes\n")
    assert len(both(write("a.stm", OVERLAP), by_segment)[0]) == 2
    with pytest.raises(HarnessError, match=r"speakers overlap.*--id-field recording"):
        read_outputs(Source(ctm), read("a.stm", OVERLAP, id_field="id"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.json", seglst(("x", 0, 1, "open"), ("y", 1, 4, "the gate now"))),
        ("b.stm", "r A x 0 2 open the gate\nr A y 2 3 now\n"),
        ("b.vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\nopen the gate now\n"),
        ("r.txt", "open the gate now\n"),
    ],
)
def test_outputs_need_not_share_the_segments(write, counts, read, name, content):
    output = write(f"out/{name}", content)
    output = output.parent if name == "r.txt" else output
    assert counts(write("a.stm", TURNS), output) == (4, 0, 0, 0)
    stored = read("a.stm", TURNS)
    assert pair(stored, read_outputs(Source(output), stored)).outputs.texts == stored.texts


def test_cutting_by_words_keeps_the_errors_of_the_whole(write, counts, read):
    rng = random.Random(3)
    for _ in range(20):
        rows = [" ".join(rng.choices("abcdef", k=rng.randint(1, 5))) for _ in range(4)]
        stm = "".join(f"r A s {n} {n + 1} {text}\n" for n, text in enumerate(rows))
        output = write("out/r.txt", " ".join(rng.choices("abcdef", k=rng.randint(0, 20)))).parent
        stored = read("a.stm", stm)
        cut = read_outputs(Source(output), stored).texts
        assert sum(counts(stored.texts, cut)[1:]) == sum(counts(write("a.stm", stm), output)[1:])


def test_a_file_for_each_speaker(write, both, tmp_path):
    write("ref/r_ann.TextGrid", textgrid({"Ann": [(0, 1, "a"), (4, 5, "c")]}))
    write("ref/r_bob.TextGrid", textgrid({"Bob": [(2, 3, "b")]}))
    write("srt/r.left.srt", "00:00:00,0 --> 00:00:01,0\na\n\n00:00:04,0 --> 00:00:05,0\nc\n")
    write("srt/r.right.srt", "00:00:02,0 --> 00:00:03,0\nb\n")
    write("json/1.json", seglst(("x", 0, 1, "a"), ("x", 4, 5, "c")))
    write("json/2.json", seglst(("y", 2, 3, "b")))
    for name in ("srt", "json"):
        for side in both(tmp_path / "ref", tmp_path / name):
            assert (side.ids, side.texts) == (["r"], ["a b c"])
            assert len({each.speaker for each in side.segments[0]}) == 2
    write("json/3.json", seglst(("y", 2, 3, "b")))
    with pytest.raises(HarnessError, match="duplicate id"):
        read_references(Source(tmp_path / "json"))


def test_a_uem_limits_the_words_on_both_sides(write, counts):
    reference = write("a.json", seglst(("a", 0, 2, "aa bb"), ("a", 8, 9, "late")))
    output = write("b.ctm", "r 1 0 1 x\nr 1 1 1 bb\nr 1 20 1 y\n")
    assert counts(reference, output) == (3, 2, 0, 0)
    uem = write("a.uem", "r 1 1 5\n")
    assert counts(reference, output) == (1, 0, 0, 0)
    assert counts(Source(write("s.stm", "r A s 0 2 aa bb\n"), uem=uem), output) == (1, 0, 0, 0)
    with pytest.raises(HarnessError, match="has no times"):
        counts(reference, write("out/r.txt", "aa bb").parent)
    write("a.uem", "other 1 0 5\n")
    with pytest.raises(HarnessError, match="no scored time for 'r'"):
        counts(reference, output)


@pytest.mark.parametrize(
    ("ours", "theirs", "pairs"),
    [
        ("{}_reference", "{}_transcript", True),
        ("ref-{}", "{}.whisper", True),
        ("{}", "{}_out", True),
        ("day1_{}", "day2_{}", False),
    ],
)
def test_folders_whose_names_differ_by_a_constant(write, counts, caplog, ours, theirs, pairs):
    for key, text in (("c1", "go"), ("c10", "on"), ("c2", "now")):
        sides = [
            write(f"{n}/{name.format(key)}.txt", text).parent
            for n, name in enumerate((ours, theirs))
        ]
    if pairs:
        assert counts(*sides) == (3, 0, 0, 0)
        assert "paired by the rest of the names" in caplog.text
        write(f"1/{theirs.format('c3')}.txt", "more")
    with pytest.raises(HarnessError, match="no output for 3"):
        counts(*sides)


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("a.csv", "recording,speaker,start,end,text"),
        ("a.csv", "meeting_id,speaker_id,begin_time,end_time,text"),
        ("a.csv", "session_id,speaker,start_time,end_time,text"),
    ],
)
def test_a_table_of_turns_without_ids_pairs_by_recording(write, both, name, header):
    reference = write(name, f"{header}\nr,ann,0,4,open the gate\nr,bob,1,2,yes\n")
    for output in (write("b.stm", "r A x 0 4 go\n"), write("b.ctm", "r A 0 1 go\n")):
        references, outputs = both(reference, output)
        assert references.ids == outputs.ids == ["r"]
        assert [x.speaker for x in references.segments[0]] == ["ann", "bob"]


def test_seglst_stays_whole_when_its_fields_are_named(read):
    content = seglst(("a", 2, 3, "on"), ("b", 0, 1, "go")).replace('"r",', '"r", "lang": "de",')
    found = read("a.json", content, id_field="session_id", text_field="words")
    assert (found.ids, found.texts, found.fields["language"]) == (["r"], ["go on"], ["de"])


def test_a_cut_output_keeps_its_speaking_time(write, read):
    rows = ["SPEAKER r 1 0 9 <NA> <NA> x", "SPEAKER r 1 9 1 <NA> <NA> y"]
    rows += [f"LEXEME r 1 {2 * n + 1} 1 {w} lex x" for n, w in enumerate(["open", "the", "gate"])]
    output = write("b.rttm", "".join(f"{row} <NA> <NA>\n" for row in rows))
    cut = read_outputs(Source(output), read("a.stm", TURNS)).segments
    assert [[x[:4] for x in row] for row in cut] == [
        [("open the", 0, 5, "x")],
        [("gate", 5, 9, "x"), ("", 9, 10, "y")],
    ]


def test_turns_without_words_are_no_empty_output(write, read):
    rows = "SPEAKER r 1 0 3 <NA> <NA> x <NA> <NA>\nSPEAKER r 1 3 1 <NA> <NA> y <NA> <NA>\n"
    turns = write("b.rttm", rows)
    score = harness.score(write("a.stm", TURNS), turns)
    assert (score.wer, score.measures["der"]) == (None, 0.25)
    with pytest.raises(HarnessError, match="turns but no words"):
        read_outputs(Source(turns), read("a.stm", TURNS))
    with pytest.raises(HarnessError, match="turns but no words"):
        harness.score(write("a.csv", "id,text\nr,go\n"), turns)
