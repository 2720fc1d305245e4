"""Commands that need no database: `score` and `normalize`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from harness import comparison, views, workflow
from harness.cli.comparing import By, Unit, Where
from harness.cli.options import (
    Cores,
    Drop,
    Encoding,
    Equivalences,
    FileOptions,
    Json,
    Language,
    Normalizer,
    Pairing,
    ProcessingTime,
    Scoring,
)
from harness.transcripts.wording import printable

if TYPE_CHECKING:
    from harness.scoring.run import Run


def score(
    reference: Annotated[str, Argument(metavar="REF", help="A file, a folder or -.")],
    scoring: Scoring,
    reading: FileOptions,
    pairing: Pairing,
    cores: Cores,
    hypotheses: Annotated[
        list[str] | None, Argument(metavar="[HYP]...", help="Leave out if REF holds both sides.")
    ] = None,
    align: Annotated[bool, Option("--align", help="Show the alignments, worst first.")] = False,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Show only the N worst alignments.")
    ] = None,
    where: Where = None,
    by: By = None,
    unit: Unit = None,
    processing_time: ProcessingTime = None,
    json: Json = False,
) -> None:
    """Score outputs against references, without a database. Several are ranked.

    Example:
      asr-harness score reference.jsonl output.jsonl --measure cer --align
      asr-harness score reference.jsonl a.jsonl b.jsonl c.jsonl --by accent
    """
    if not hypotheses:  # One file is read one way.
        pairing = replace(
            pairing,
            hyp_format=pairing.hyp_format or reading.format,
            hyp_id_field=pairing.hyp_id_field or reading.id_field,
        )
    paths, only = hypotheses or [reference], comparison.Where.parse(where)
    runs = workflow.score_each(
        reading.source(reference),
        {f"output {n}": pairing.source(path, reading.encoding) for n, path in enumerate(paths, 1)},
        scoring.options(),
        pairing.missing,
        pairing.extra,
        processing_time=processing_time,
    )
    runs = [only.narrow(run) for run in runs]
    ranking = comparison.rank_runs(runs, unit, by or ()) if by or len(runs) > 1 else None
    shown = top or (len(runs[0].references) if align else 0)
    if json:
        results = [_as_json(run, shown) for run in runs]
        for result in results:
            result |= only.to_dict()
            result |= ranking.about(result["model"]) if ranking else {}
        views.print_json(results if len(results) > 1 else results[0])
        return
    views.show_where(only)
    for run in runs:
        analysis = comparison.analyze(run, run.wanted_measures)
        views.say(*[""] * (run is not runs[0]), run.model)
        views.show_score(analysis.score, analysis)
        views.show_alignments(run, run.worst_first(shown) if shown else ())
    if ranking:
        if len(runs) > 1:
            views.show_ranking(ranking, analysis.score.title)
        for table in ranking.tables:
            views.show_field_table(table, analysis.score)


def _as_json(run: "Run", alignments: int) -> dict[str, Any]:
    analysis = comparison.analyze(run, run.wanted_measures)
    result = {"model": run.model, **analysis.score.to_dict()}
    if tables := analysis.tables():
        result["tables"] = tables
    if alignments:
        ids = run.references.labels
        result["alignments"] = [
            {"id": ids[each.row], "errors": each.errors, "columns": list(each.columns())}
            for each in run.worst_first(alignments)
        ]
    return result


def normalize(
    cores: Cores,
    file: Annotated[str, Argument(metavar="[FILE]", help="Default: standard input.")] = "-",
    language: Language = None,
    normalizer: Normalizer = None,
    equivalences: Equivalences = None,
    drop: Drop = None,
    explain: Annotated[bool, Option("--explain", help="Show which rule changed what.")] = False,
    encoding: Encoding = "utf-8",
    json: Json = False,
) -> None:
    """Print the tokens that are scored: one line in, one line out.

    Example:
      echo "It costs €20." | asr-harness normalize --explain
    """
    options = Scoring(language, normalizer, equivalences, drop).options()
    result = workflow.normalize_file(file, encoding, options, explain)
    if json:
        views.print_json(result)
    elif not explain:  # Scored words are data, so nothing in them is masked.
        views.write("".join(printable(line["normalized"]) + "\n" for line in result["lines"]))
    else:
        for line in result["lines"]:
            views.say(line["normalized"])
            changes = [(c["rule"], c["before"], c["after"] or "(nothing)") for c in line["changes"]]
            if changes:
                views.table(("rule", "before", "after"), changes, indent=2)
