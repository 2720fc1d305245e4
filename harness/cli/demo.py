"""`demo`: the whole job on bundled data, through the commands that a user would type."""

import io
import os
import shlex
import shutil
from contextlib import chdir, nullcontext, redirect_stderr, redirect_stdout
from importlib.resources import as_file, files
from itertools import count
from pathlib import Path

import typer

from harness import views
from harness.cli.options import Json
from harness.transcripts.errors import HarnessError

FOLDER = "asr-harness-demo"
TESTSETS = "clean", "telephone"
MODELS = "whisper-small", "whisper-base", "whisper-tiny"
PRODUCTION, CANDIDATE = MODELS[0], MODELS[-1]

STORY = {
    "Register two test sets: a shop's support line in synthetic speech, clean and by telephone.": [
        f"testset add {name} data/{name}.reference.jsonl --keywords data/keywords.txt"
        for name in TESTSETS
    ],
    "Add what three models heard.": [
        f"run add {model} data/{name}.{model}.jsonl --testset {name}"
        for model in MODELS
        for name in TESTSETS
    ],
    f"{PRODUCTION} is in production. The smaller models are faster.": [
        f"baseline set {PRODUCTION} --reason 'in production'",
        "history",
    ],
    f"May we ship {CANDIDATE} instead?": [
        f"gate {CANDIDATE}",
        f"report {CANDIDATE} --out report.html",
    ],
}
SHOWN = "history", "gate"


def demo(context: typer.Context, json: Json = False) -> None:
    """Run the whole job on bundled data, in a new folder under the current one.

    Example:
      asr-harness demo
    """
    names = (FOLDER if n == 1 else f"{FOLDER}-{n}" for n in count(1))
    folder = next(path for path in map(Path, names) if not os.path.lexists(path))
    (folder / "data").mkdir(parents=True)
    with as_file(files("harness.demo") / "data") as data:
        for file in data.iterdir():
            shutil.copyfile(file, folder / "data" / file.name)
    program, ran = context.find_root().command, []
    tell = views.note if json else views.say
    tell(f"$ cd {folder}")
    with chdir(folder):
        for comment, commands in STORY.items():
            tell("")
            tell(f"# {comment}")
            for line in commands:
                # Naming the database keeps ASR_HARNESS_DB out of it.
                words = [*shlex.split(line), "--db", "demo.db"]
                ran.append(shlex.join(["asr-harness", *words]))
                tell(f"$ {ran[-1]}")
                shown, notes = words[0] in SHOWN and not json, io.StringIO()
                with redirect_stderr(notes), nullcontext() if shown else redirect_stdout(notes):
                    code = program.main(words, "asr-harness", standalone_mode=False)
                if code not in (None, 0) and (words[0] != "gate" or code not in (1, 3)):
                    raise HarnessError(f"`{ran[-1]}` failed: {notes.getvalue().strip()}")
                if words[0] == "gate":
                    tell(f"(exit code {code})")
    report = str(folder / "report.html")
    if json:
        views.print_json({"folder": str(folder), "report": report, "commands": ran})
    else:
        views.say("", f"Open {report} in a browser to see where it got worse, and why.")
