"""CSV, TSV, xlsx and Parquet, as people save them."""

import datetime
import io
import threading

import pytest

from harness.formats import Source
from harness.formats.files import File
from harness.transcripts.errors import HarnessError
from tests.formats.corpus import parquet, xlsx

CLEAN = 'id,text,duration\n007,"go, now",1.5\n7,NA,2\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        "id;text;duration\n007;go, now;1,5\n7;NA;2\n",
        "sep=;\nid;text;duration\n007;go, now;1,5\n7;NA;2\n;;\n;;\n",
        ' ID , Text ,Duration (s)\n007, "go, now", 1.5\n\n  \n7 , NA ,2e0\n',
        'Transcript\nExported by,Ann\n\nid,text,duration,\n007,"go, now",1.5,\n7,NA,2,\n',
        ',"Text",id,duration\n0,"go, now",007,00:00:01.5\n1,NA,7,2 s\n',
        CLEAN.replace("\n", "\n,,(s)\n", 1),
        CLEAN + "Total,,3.5\n",
        'id,text,duration\n007,"go, now",1.5\n\ufeffid,text,duration\n7,NA,2\n',
        'id\ttext\tduration\n007\t"go, now"\t1.5\n7\tNA\t2\n',
        "id|text|duration_ms\n007|go, now|1500\n7|NA|2000\n",
    ],
)
@pytest.mark.parametrize("name", ["a.CSV", "a.txt"])
def test_csv_as_saved(read, name, content):
    table = read(name, content)
    assert (table.ids, table.texts) == (["007", "7"], ["go, now", "NA"])
    assert table.fields["duration"] == [1.5, 2.0]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", 'id,text\nu1,"a\n\nb"\nu2,5" nail\n', ["a\n\nb", '5" nail']),
        ("a.csv", "id,text\nu1,a\u2028b\x0cc\n", ["a\u2028b\x0cc"]),
        ("a.csv", 'text\ngo\n\n""\ntext me\ntext\n\n', ["go", "", "", "text me", "text"]),
        ("a.csv", "text,duration\ngo,1.5\nno,2\nTotal,3.5\n", ["go", "no"]),
        ("a.csv", "id,text,duration\n1,go,1\n2,no,2\n3,total,1\n", ["go", "no", "total"]),
        (
            "a.csv",
            'id,text\nu1,"Dear Ann,\nyes, go\n1,000 times"\n',
            ["Dear Ann,\nyes, go\n1,000 times"],
        ),
        ("a.csv", "id,text,notes\nu1,go\nu2,no,\n", ["go", "no"]),
        ("a.csv", "u1,go on\nu2,text\n", ["go on", "text"]),
        ("a.csv", "id,text\nu1,go\nu2,total\n", ["go", "total"]),
        ("a.tsv", 'id\ttext\nu1\t"go\nu2\tno\nu3\ton"\n', ['"go', "no", 'on"']),
        ("a.tsv", 'id\ttext\nu1\t"Go," he said\nu2\t"No"\n', ['"Go," he said', '"No"']),
        ("a.tsv", 'id\ttext\nu1\t"say ""go"""\nu2\t"a\nb"\n', ['say "go"', "a\nb"]),
        ("a.tsv", 'id\ttext\nu1\t"go\nu2\t"no\n', ['"go', '"no']),
        ("a.tsv", 'client_id\tpath\tsentence\nc\ta.mp3\t"Go, now."\n', ['"Go, now."']),
        ("a.tsv", "text\ngo, now\nno; later\n", ["go, now", "no; later"]),
        ("a.csv", "text\ngo; now\n", ["go; now"]),
    ],
)
def test_cells(read, name, content, texts):
    assert read(name, content).texts == texts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\nu1,go, now\n", "line 2 has more cells"),
        ("id,text,\nu1,go, now\n", "line 2 has more cells"),
        ('id,text\nu1,go\nu2,"no\nu3,on\n', "line 3: a quote"),
        ('id,text\nu1,"go\nu2,no\nu3,on"\nu4,x\n', "line 2: a quote opens here.* line 4"),
        ('id,text\nalpha,"go\nbeta,five inch"\n', "line 2: a quote opens here"),
        ('text,id\n"go,u1\nno",u2\nyes,u3\n', "line 2: a quote opens here"),
        ("id,text,notes\nu0,yes, we can\nu1,go\n", "line 2: has more cells than line 3"),
        ("id,text\nu1,go\nu2\n", "line 3: 'text' of 'u2' is null, missing"),
        ("id,text\n,go\n", "line 2: no id"),
        ("id,text\nu1,a\nu2,b\nu1,c\n", r"line 4: 1 duplicate id: 'u1'.*line 2"),
        ("id,text,Text\nu1,a,b\n", "two columns are named 'text'"),
        ("id,text,sentence\nu1,a,b\n", "'text', 'sentence' could each be.*--text-field"),
        ("clip_name,said\nu1,a\nu2,text\n", "no transcript among.*--text-field"),
        ("id,text\n", "no transcripts"),
        ("", "no transcripts"),
        ("id,text,duration\nu1,a,about 2\n", "line 2: 'duration' is 'about 2'"),
        ('id,text,duration\nu1,a,1.5\nu2,b,"1,234"\n', "line 3: 'duration' is '1,234'"),
        (b"id,text\nu1,a\nu2,caf\xe9\n", "a.csv, line 3: not utf-8.*--encoding"),
        ("id,text\nu1,a\n".encode("utf-16"), "line 1: not utf-8.*--encoding"),
        ("id,text\nu1,a\n".encode("utf-16-le"), "line 1: not utf-8.*--encoding"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(HarnessError, match=message):
        read("a.csv", content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_encoding(read, encoding):
    assert read("a.csv", "id,text\nu1,café".encode(encoding), encoding=encoding).texts == ["café"]


def test_flags_name_columns(read):
    table = read("a.csv", "Report\nNr,Said,text\n1,go,x\n", id_field="nr", text_field="Said")
    assert (table.ids, table.texts) == (["1"], ["go"])
    assert read("a.csv", "LJ1-1|Dr. X|Doctor X\n", text_field="3").texts == ["Doctor X"]
    with pytest.raises(HarnessError, match="Did you mean 'text'"):
        read("a.csv", CLEAN, text_field="txet")


def test_rows_pair_by_a_key_column_of_any_name(write, counts):
    reference = write("a.csv", "Aufnahme,text\nrec1,go on\nrec2,stop\n")
    assert counts(reference, write("b.csv", "Aufnahme,text\nrec2,stop\nrec1,go on\n")) == (
        3,
        0,
        0,
        0,
    )


@pytest.mark.parametrize(
    "header",
    ["reference,hypothesis", "text,pred_text", "Ground Truth,Transcription", "sentence,ASR"],
)
def test_two_columns_are_two_sides(write, counts, header):
    assert counts(write("a.csv", f"{header}\ngo on,go in\n,uh\n")) == (2, 1, 0, 1)


def test_a_copied_reference_beside_an_unknown_output_is_not_the_output(write, counts):
    reference = write("a.csv", "id,text\nu1,open the gate\n")
    results = write("b.csv", "id,text,whisper\nu1,open the gate,open a gate\n")
    with pytest.raises(HarnessError, match=r"'text', 'whisper'.*--hyp-text-field"):
        counts(reference, results)
    assert counts(reference, Source(results, text_field="whisper")) == (3, 1, 0, 0)


@pytest.mark.parametrize(
    ("reference", "output"),
    [
        ("id,text\nu1,go on", "id,text,v2\nu1,go on,thank you for watching"),
        ("id,text\nu1,go on", "id,text,v2\nu1,Go on.,go in"),
        ("id,human,prediction\nu1,go on,go in", "id,text\nu1,go in"),
        ("id,target,text\nu1,go on,go in", "id,text\nu1,go in"),
    ],
)
def test_a_column_that_may_hold_the_other_side_is_not_guessed(write, counts, reference, output):
    with pytest.raises(HarnessError, match="could each be"):
        counts(write("a.csv", reference), write("b.csv", output))


def test_another_spelling_of_the_reference_is_no_output(write, counts):
    output = write("b.csv", "id,reference,normalized_text\nu1,Go on.,go on")
    with pytest.raises(HarnessError, match=r"spelling of 'reference'.*--hyp-text-field"):
        counts(write("a.csv", "id,text\nu1,go on"), output)


def test_xlsx_as_saved(read):
    rows = [
        ["Results"],
        [],
        [None, "ID", "Text", "Duration"],
        [None, 7, 42, "1,5"],
        [],
        [None, "u2"],
    ]
    table = read("a.xlsx", xlsx(rows, notes=[["Read me"], ["text"]]))
    assert (table.ids, table.texts) == (["7", "u2"], ["42", ""])
    assert table.fields == {"duration": [1.5, None]}


@pytest.mark.parametrize(
    "cell", ["=A1", "#NAME?", datetime.date(2020, 1, 2), datetime.time(10, 30)]
)
def test_xlsx_cells_that_are_no_longer_what_was_typed(read, cell):
    with pytest.raises(HarnessError, match="row 2: 'text' of 'u1' is"):
        read("a.xlsx", xlsx([["id", "text"], ["u1", cell]]))


def test_xlsx_with_two_tables(read):
    rows = [["id", "text"], ["u1", "go"]]
    with pytest.raises(HarnessError, match="sheets 'old', 'data'"):
        read("a.xlsx", xlsx(rows, old=rows))


def test_parquet(read):
    columns = {
        "id": [1, 2],
        "audio": [{"bytes": b"\xff", "path": "/home/ann/a.wav"}] * 2,
        "samples": [[0.5], [0.1]],
        "text": [b"go", b"nan"],
        "speaker_id": [19, 26],
        "entities": [["Acme"], []],
    }
    table = read("a.parquet", parquet(columns))
    assert (table.ids, table.texts) == (["1", "2"], ["go", "nan"])
    assert table.fields == {"audio": ["a.wav"] * 2, "speaker": [19, 26], "entities": [["Acme"], []]}
    with pytest.raises(HarnessError, match="row 2: 'text' is null"):
        read("a.parquet", parquet({"text": ["go", None]}))


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.xls"])
def test_a_damaged_file(read, name):
    with pytest.raises(HarnessError, match=name):
        read(name, "id,text\n")


def test_parquet_is_read_without_threads(read, monkeypatch):
    """One of Arrow's threads that outlives the read can abort the process as it exits."""
    readers = set()

    class Watched(io.BytesIO):
        def read(self, size=-1):
            readers.add(threading.get_ident())
            return super().read(size)

    content = parquet({"id": list(range(20_000)), "text": [f"go {n}" for n in range(20_000)]})
    monkeypatch.setattr(File, "open", lambda file: Watched(content))
    assert len(read("a.parquet", content)) == 20_000
    assert readers == {threading.get_ident()}


def test_an_outputs_numbers_are_numbers(write, both):
    output = write("b.csv", "id,text,first_token_ms,code,speaker\nu1,go,1.50,007,1\nu2,on,NA,8,2\n")
    assert both(write("a.txt", "u1 go\nu2 on\n"), output)[1].fields == {
        "first_token_ms": [1.5, None],
        "code": ["007", "8"],
        "speaker": ["1", "2"],
    }


@pytest.mark.parametrize(
    "content",
    [
        'ref,hyp\n"你好,你好\n再见,再见\n走吧",走吧\n',
        'id;text\nalpha;"go\nbravo; he said go"\n',
        '"id","text"\nu0,"go\nu1,he said go"\n',
        'path,text\n3fa9c.wav,"go\nab12.wav,Éric"\n',
        "id,text,speaker,notes\nu0,yes, we can,ann\nu1,go,bob\n",
    ],
)
def test_a_stray_quote_or_comma_names_its_line(read, content):
    with pytest.raises(HarnessError, match=r"line 2: (a quote opens|has more cells)"):
        read("a.csv", content)


def test_cells_of_several_lines_and_an_optional_last_cell_are_read(read):
    content = 'id,text,speaker,notes\nu0,"go,\nand stay, please",ann,noisy\nu1,"a, b",bob\n'
    assert read("a.csv", content).texts == ["go,\nand stay, please", "a, b"]
