"""The commands that work on audio: `run exec` and `testset review`."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from harness import views
from harness.cli import run, testset
from harness.cli.confirm import confirm
from harness.cli.options import AudioRoot, Db, Json, Measures, TestSet, Yes, open_project
from harness.transcripts.errors import plural


def execute(
    model: run.Model,
    words: Annotated[
        list[str], Argument(metavar="-- COMMAND...", help="With {audio} or {manifest} in it.")
    ],
    testset: TestSet,
    about: run.About,
    parallel: Annotated[int, Option(min=1, metavar="N", help="Commands to run at once.")] = 1,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="How long one command may take.")
    ] = None,
    audio_root: AudioRoot = None,
    overwrite: Annotated[bool, Option("--replace", help="Overwrite the model's run.")] = False,
    measures: Measures = None,
    yes: Yes = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Run a model over a test set's audio, and store what it prints.

    Example:
      asr-harness run exec v13 --testset calls --parallel 4 -- python transcribe.py {audio}
    """
    record = open_project(db).runs.exec(
        model,
        testset,
        words,
        audio_root=audio_root,
        parallel=parallel,
        timeout=timeout,
        replace=overwrite,
        notes=about.notes,
        meta=about.pairs(),
        trained_on=about.trained_on,
        time=about.when(),
        measures=measures or (),
        yes=partial(confirm, yes),
    )
    run.show_added(record, json)


def review(
    name: testset.Name,
    out: Annotated[str, Option("--out", "-o", metavar="FILE", help="The HTML file to write.")],
    top: Annotated[int, Option(min=1, metavar="N", help="How many passages to show.")] = 200,
    no_audio: Annotated[bool, Option("--no-audio", help="Leave the clips out.")] = False,
    audio_root: AudioRoot = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Write a page on which to listen to suspected references and correct them.

    Example:
      asr-harness testset review calls --out review.html
    """
    count = open_project(db).review(name, out, top, audio=not no_audio, audio_root=audio_root)
    if json:
        views.print_json({"review": out, "passages": count})
    else:
        views.say(f"{plural(count, 'passage')} to review: {out}")
