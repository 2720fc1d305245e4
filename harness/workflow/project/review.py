"""Writing the review page of a stored test set."""

from harness.audio import find_clips
from harness.diagnosis import MIN_RUNS
from harness.store.database import Database
from harness.transcripts.errors import HarnessError
from harness.views.destination import StrPath
from harness.views.html.audio import Players
from harness.views.html.review import write_review
from harness.workflow.project.snapshot import take_snapshot


def review_testset(
    database: Database, name: str, out: StrPath, limit: int, audio: bool, root: StrPath | None
) -> int:
    with take_snapshot(database) as snapshot:
        version, stored = snapshot.store.testset(name), snapshot.store.runs_on(name).values()
        runs = [snapshot.run(run) for run in stored if not snapshot.score(run).lacking]
    if len(runs) < MIN_RUNS:
        raise HarnessError(
            f"it takes {MIN_RUNS} runs to outvote a reference, and test set {name!r} has "
            f"{len(runs)}. Add the outputs of more models with `asr-harness run add`."
        )
    wanted = audio and (root is not None or any(find_clips(runs[0].references, None)))
    return write_review(out, name, version.number, runs, limit, Players(root) if wanted else None)
