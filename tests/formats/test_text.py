"""Kaldi text, plain lines, and telling them apart."""

import pytest

from harness.formats import Source, read_lines
from harness.transcripts.errors import HarnessError


@pytest.mark.parametrize(
    "content",
    [
        "open the gate\n\na\n",
        "500 milligrams daily\n",
        "1st place\n2nd place\n",
        "3M rose\nprices fell\n",
        "4 1 5\n9 9 2\n7 7 0\n",
        "42\n17\n",
        "[noise] go\n[laugh] no\n",
        "{breath} go\n",
        "go (laughs)\n",
        "yes, text me\nno, call\n",
        "id\nkey\n",
        "我有3个苹果 是的\n他有5本书 对\n",
        "10:30 is fine\n$5 is not\n",
        "well-known fact\nself-made man\n",
        "a b\u2028c\x85d\n",
        "pay me 1.5 2.5 now\n",
        "the lap was 1:23:45\nshe ran 1:59.23\n",
        "7:30\n8:15\n9:45\n",
        "1.5 2.5 meters\n3.5-4.5 percent\n",
        "<s> <unk> go </s>\n",
        "call Mom\nplay Adele\nopen Spotify\n",
    ],
)
def test_plain_lines(write, both, read, content):
    references, outputs = both(write("a.txt", content), write("b.txt", content))
    assert references.ids is outputs.ids is read("c.txt", content).ids is None
    assert references.texts == outputs.texts == content.split("\n")[:-1]


@pytest.mark.parametrize(
    "ids",
    [
        ["u1", "u2"],
        ["s1-001", "s2-001"],
        ["007", "008"],
        ["utt_a", "utt_b"],
        ["clips/a.wav", "clips/b.wav"],
        ["BAC009S0764W0121", "BAC009S0764W0122"],
        ["4320211", "4330115"],
        ["4320211-1000", "4320211-1001"],
        ["1272-128104-0000", "1272-128104-0001"],
        ["S1", "S2"],
        ["会议_01", "会议_02"],
    ],
)
def test_kaldi_text(read, ids):
    table = read("a.txt", f"{ids[0]}  go (on)\n\n{ids[1]}\n")
    assert (table.ids, table.texts) == (ids, ["go (on)", ""])


@pytest.mark.parametrize(
    "content",
    [
        "1 go\n2 stop\n",
        "101 go\n205 stop\n",
        "a go\nb stop\n",
        "1a go\n2a stop\n",
        "录音1 你好\n录音2 再见\n",
        "utt-a go\nutt-b stop\n",
        "u1 go\nu2 stop\nnow please\nu3 on\n",
        "COVID-19 cases\nB12 levels\n",
        "go (a)\nstop (b)\n",
    ],
)
def test_unclear_text_names_the_flag(read, content):
    with pytest.raises(HarnessError, match=r"--format (kaldi|trn) for ids, or --format lines"):
        read("a.txt", content)
    assert read("a.txt", content, format="lines").ids is None


def test_the_other_file_is_evidence(write, counts):
    kaldi = write("a.txt", "alpha go on\nbeta stop\n")
    table = write("b.csv", "id,text\nbeta.wav,stop\nalpha.wav,go in\n")
    assert counts(kaldi, table) == counts(table, kaldi) == (3, 1, 0, 0)
    shuffled = write("b.txt", "beta stop\nalpha go in\n")
    assert counts(kaldi, Source(shuffled, "kaldi")) == (3, 1, 0, 0)
    with pytest.raises(HarnessError, match="--format kaldi"):
        counts(kaldi, shuffled)
    assert counts(write("c.txt", "1 go\n2 on\n"), write("d.txt", "2 on\n1 no\n")) == (2, 1, 0, 0)


def test_the_hypothesis_has_its_own_flag(write, counts):
    reference = write("a.csv", "id,text\nu1,go\nu2,on\n")
    with pytest.raises(HarnessError, match="--hyp-format kaldi"):
        counts(reference, write("b.txt", "1 go\n2 on\n"))


def test_only_blank_lines_past_the_other_files_end_are_dropped(write, both):
    short, long = write("a.txt", "go\n\nno\n"), write("b.txt", "go\n\n\n\n \n")
    assert both(short, long)[1].texts == both(long, short)[0].texts == ["go", "", ""]


def test_tables_beside_kaldi_text(write, both):
    write("data/utt2spk", "b s2\na s1\n")
    write("data/utt2dur", "a 1.5\n")
    folder = write("data/text", "a go\nb stop\n").parent
    references, _ = both(folder, write("hyp.txt", "b stop\na go\n"))
    assert references.fields == {"speaker": ["s1", "s2"], "duration": [1.5, None]}
    with pytest.raises(HarnessError, match="against itself"):
        both(folder, folder / "text")


def test_a_header_above_kaldi_text_is_no_utterance(read):
    assert read("a.txt", "utt_id text\nu1 go\n").ids == ["u1"]


def test_icefall(write, both):
    said = ["IT'S", '"A"', "B\\C", "É"]
    references, outputs = both(write("recogs.txt", f"u1:\tref={said}\nu1:\thyp=[]\n"))
    assert (references.texts, outputs.texts) == ([" ".join(said)], [""])
    with pytest.raises(HarnessError, match="line 1: 'hyp' of 'u1' is null, missing"):
        both(write("recogs.txt", "u1:\tref=['A']\n"))


def test_read_lines(write, tmp_path):
    assert read_lines(write("a", "\ufeffa\r\n\r\nb\u2028c")) == ["a", "", "b\u2028c"]
    with pytest.raises(HarnessError, match="nowhere"):
        read_lines(tmp_path / "nowhere")
    for encoding in ("klingon", "hex"):
        with pytest.raises(HarnessError, match="--encoding"):
            read_lines(write("a", "a"), encoding)


@pytest.mark.parametrize("ids", ["alpha beta", "ann bob carl dora", "gamma bravo"])
def test_words_that_may_be_ids_on_both_sides_are_refused(write, counts, ids):
    content = "".join(f"{key} open the gate\n" for key in ids.split())
    with pytest.raises(HarnessError, match="--format kaldi for ids"):
        counts(write("a.txt", content), write("b.txt", content))
