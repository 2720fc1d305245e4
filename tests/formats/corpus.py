"""Any corpus, written in every format as its own tools write it."""

import csv
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet


def _lines(rows):
    return "".join(f"{row}\n" for row in rows)


def _jsonl(rows):
    return _lines(map(json.dumps, rows))


def _csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def xlsx(rows, **other_sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, sheet_rows in {**other_sheets, "data": rows}.items():
        sheet = book.create_sheet(title)
        for row in sheet_rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def parquet(columns):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), out)
    return out.getvalue()


def _cues(text, mark, numbered):
    return "".join(
        (f"{n + 1}\n" if numbered else "")
        + f"00:00:{n:02}{mark}000 --> 00:00:{n:02}{mark}900\n{word}\n\n"
        for n, word in enumerate(text.split())
    )


def _each(suffix, content):
    return lambda corpus: {f"all/{key}{suffix}": content(text) for key, text in corpus.items()}


def _each_json(document):
    return _each(".json", lambda text: json.dumps(document(text), indent=1))


def _alternatives(text):
    return {"alternatives": [{"transcript": text, "confidence": 0.9}]}


def textgrid(tiers, short=False):
    """`tiers` is {name: [(start, end, text)]}."""
    lines = ["xmin = 0", "xmax = 99", "tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, (name, intervals) in enumerate(tiers.items(), 1):
        lines += [f"item [{number}]:", 'class = "IntervalTier"', f'name = "{name}"', "xmin = 0"]
        lines += ["xmax = 99", f"intervals: size = {len(intervals)}"]
        for n, (start, end, text) in enumerate(intervals, 1):
            quoted = text.replace('"', '""')
            lines += [f"intervals [{n}]:", f"xmin = {start}", f"xmax = {end}", f'text = "{quoted}"']
    if short:
        lines = [x.split(" = ", 1)[-1].removeprefix("tiers? ") for x in lines if x[-1] != ":"]
    return _lines(['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *lines])


def eaf(tiers, more=""):
    """`tiers` is {name: [(start, end, text)]}, in whole seconds."""
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(10))
    body = "".join(
        f'<TIER TIER_ID="{name}">'
        + "".join(
            f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}{start}" '
            f'TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"><ANNOTATION_VALUE>{text}'
            "</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
            for start, end, text in annotations
        )
        + "</TIER>\n"
        for name, annotations in tiers.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT FORMAT="3.0">\n'
        f"<TIME_ORDER>{slots}</TIME_ORDER>\n{body}{more}</ANNOTATION_DOCUMENT>\n"
    )


WRITERS = {
    "jsonl": lambda c: {"a.jsonl": _jsonl({"id": k, "text": t} for k, t in c.items())},
    "json lines": lambda c: {"a.json": _jsonl({"id": k, "sentence": t} for k, t in c.items())},
    "json array": lambda c: {
        "a.json": json.dumps([{"id": k, "transcript": t} for k, t in c.items()], indent=2)
    },
    "json map": lambda c: {"a.json": json.dumps(c, indent=2)},
    "nemo": lambda c: {
        "a.json": _jsonl(
            {"audio_filepath": f"/data/{k}.wav", "duration": 2.1, "text": t} for k, t in c.items()
        )
    },
    "kaldi": lambda c: {"text": _lines(f"{k} {t}".strip() for k, t in c.items())},
    "lines": lambda c: {"a.txt": _lines(c.values())},
    "librispeech": lambda c: {f"all/11/{k}/{k}.trans.txt": f"{k} {t}\n" for k, t in c.items()},
    "trn": lambda c: {"a.trn": _lines(f"{t} ({k})" for k, t in c.items())},
    "stm": lambda c: {"a.stm": _lines(f"{k} A s1 0.0 90.0 <O,F> {t}" for k, t in c.items())},
    "ctm": lambda c: {
        "a.ctm": _lines(
            f"{k} A {n}.00 0.50 {word} 0.9"
            for k, t in c.items()
            for n, word in enumerate(t.split())
        )
    },
    "csv": lambda c: {
        "metadata.csv": _csv([("file_name", "transcription")] + [(f"{k}.wav", c[k]) for k in c])
    },
    "tsv": lambda c: {"a.tsv": _csv([("id", "text"), *c.items()], "\t")},
    "tsv without header": lambda c: {"a.tsv": _csv(c.items(), "\t")},
    "xlsx": lambda c: {"a.xlsx": xlsx([("ID", "Text"), *c.items()])},
    "parquet": lambda c: {
        "a.parquet": parquet(
            {"audio": [{"bytes": b"RIFF", "path": f"{k}.flac"} for k in c], "text": [*c.values()]}
        )
    },
    "common voice": lambda c: {
        "test.tsv": "client_id\tpath\tsentence_id\tsentence\tage\n"
        + _lines(f"ab12\t{k}.mp3\tf00d\t{t}\t" for k, t in c.items())
    },
    "fleurs": lambda c: {
        "test.tsv": _lines(f"7\t{k}.wav\t{t}\t{t}\tg o |\t16000\tMALE" for k, t in c.items())
    },
    "lhotse supervisions": lambda c: {
        "a.jsonl": _jsonl(
            {"id": k, "recording_id": k, "start": 0, "duration": 2, "channel": 0, "text": t}
            for k, t in c.items()
        )
    },
    "lhotse cuts": lambda c: {
        "cuts.jsonl": _jsonl(
            {
                "id": f"{k}-0",
                "start": 0,
                "duration": 2,
                "supervisions": [{"id": k, "start": 0, "duration": 2, "text": t}],
                "type": "MonoCut",
            }
            for k, t in c.items()
        )
    },
    "icefall": lambda c: {
        "recogs-a.txt": _lines(
            f"{k}:\t{side}={t.split()}" for k, t in c.items() for side in ("ref", "hyp")
        )
    },
    "leaderboard": lambda c: {
        "a.jsonl": _jsonl(
            {"audio_filepath": k, "duration": 2, "time": None, "text": t, "pred_text": t}
            for k, t in c.items()
        )
    },
    "whisper txt": _each(".wav.txt", lambda t: _lines(t.split(" ", 1))),
    "whisper json": _each_json(lambda t: {"text": f" {t}", "segments": [], "language": "en"}),
    "whisper tsv": _each(".tsv", lambda t: f"start\tend\ttext\n0\t900\t{t}\n"),
    "srt": _each(".srt", lambda t: _cues(t, ",", True)),
    "vtt": _each(".vtt", lambda t: "WEBVTT\n\n" + _cues(t, ".", False)),
    "nlp": _each(
        ".nlp",
        lambda t: (
            "token|speaker|ts|endTs|punctuation|case|tags\r\n"
            + "".join(f"{word}|0||||LC|[]\r\n" for word in t.split())
        ),
    ),
    "aws": _each_json(lambda t: {"results": {"transcripts": [{"transcript": t}], "items": []}}),
    "google": _each_json(lambda t: {"results": [*map(_alternatives, t.split(" ", 1)), {}]}),
    "azure": _each_json(lambda t: {"combinedRecognizedPhrases": [{"display": t, "lexical": "x"}]}),
    "deepgram": _each_json(lambda t: {"results": {"channels": [_alternatives(t)]}}),
    "assemblyai": _each_json(
        lambda t: {"id": "5551722-f677", "status": "completed", "audio_url": "a.mp3", "text": t}
    ),
    "speechmatics": _each_json(
        lambda t: {
            "format": "2.9",
            "results": [
                {"type": "word", "start_time": n, "alternatives": [{"content": word}]}
                for n, word in enumerate(t.split())
            ],
        }
    ),
    "rev ai": _each_json(
        lambda t: {"monologues": [{"elements": [{"type": "text", "value": w} for w in t.split()]}]}
    ),
    "segment list": _each_json(lambda t: [{"start": 0, "end": 1, "text": t}]),
    "whisper.cpp csv": _each(".wav.csv", lambda t: f'start,end,text\n0,900," {t}"\n'),
    "faster-whisper": _each(".txt", lambda t: f"[0.00s -> 1.50s]  {t}\n"),
    "sbv": _each(".sbv", lambda t: f"0:00:00.000,0:00:01.500\n{t}\n\n"),
    "textgrid": _each(".TextGrid", lambda t: textgrid({"Ann": [(0, 1, ""), (1, 2, t)]})),
    "eaf": _each(".eaf", lambda t: eaf({"Ann": [(1, 2, t)]})),
    "chat": _each(".cha", lambda t: f"@UTF8\n@Begin\n*ANN:\t{t} [+ bch]\n%com:\tno\n@End\n"),
    "seglst": lambda c: {
        "a.json": json.dumps([{"session_id": k, "speaker": "a", "words": t} for k, t in c.items()])
    },
    "rttm": lambda c: {
        "a.rttm": _lines(
            f"{kind} {k} 1 {n} 1 {word} <NA> a <NA> <NA>"
            for k, t in c.items()
            for n, (kind, word) in enumerate(
                [("SPEAKER", "<NA>"), *(("LEXEME", word) for word in t.split())]
            )
        )
    },
    "openai": _each_json(lambda t: {"text": t}),
}


def write_corpus(folder, format, corpus):
    """Write `{id: text}`, and return the path of its file or folder."""
    files = WRITERS[format](corpus)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name.split("/")[0]
