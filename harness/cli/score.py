"""Commands that need no database: `score` and `normalize`."""

from dataclasses import replace
from typing import Annotated, Any

from typer import Argument, Option

from harness import comparison, views, workflow
from harness.cli.options import (
    Cores,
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
    processing_time: ProcessingTime = None,
    json: Json = False,
) -> None:
    """Score outputs against references, without a database.

    Example:
      asr-harness score reference.jsonl output.jsonl --measure cer --align
    """
    if not hypotheses:  # One file is read one way.
        pairing = replace(
            pairing,
            hyp_format=pairing.hyp_format or reading.format,
            hyp_id_field=pairing.hyp_id_field or reading.id_field,
        )
    paths = hypotheses or [reference]
    runs = workflow.score_each(
        reading.source(reference),
        {f"output {n}": pairing.source(path, reading.encoding) for n, path in enumerate(paths, 1)},
        scoring.options(),
        pairing.missing,
        pairing.extra,
        processing_time=processing_time,
    )
    results: list[dict[str, Any]] = []
    for run in runs:
        analysis = comparison.analyze(run, run.wanted_measures)
        totals = run.score(analysis.values)
        alignments = run.worst_first(top) if align or top else None
        if not json:
            views.say(*[""] * (run is not runs[0]), run.model)
            views.show_score(totals, analysis)
            views.show_alignments(run, alignments or ())
            continue
        results.append({"model": run.model, **totals.to_dict()})
        if tables := analysis.tables():
            results[-1]["tables"] = tables
        if alignments:
            ids = run.references.labels
            results[-1]["alignments"] = [
                {"id": ids[each.row], "errors": each.errors, "columns": list(each.columns())}
                for each in alignments
            ]
    if json:
        views.print_json(results if len(results) > 1 else results[0])


def normalize(
    cores: Cores,
    file: Annotated[str, Argument(metavar="[FILE]", help="Default: standard input.")] = "-",
    language: Language = None,
    normalizer: Normalizer = None,
    equivalences: Equivalences = None,
    explain: Annotated[bool, Option("--explain", help="Show which rule changed what.")] = False,
    encoding: Encoding = "utf-8",
    json: Json = False,
) -> None:
    """Print the tokens that are scored: one line in, one line out.

    Example:
      echo "It costs €20." | asr-harness normalize --explain
    """
    options = Scoring(language, normalizer, equivalences).options()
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
