"""Commands that need no database: `score` and `normalize`."""

from typing import Annotated, Any

from typer import Argument, Option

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
from harness.views.terminal.screen import print_json, say, table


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
    from dataclasses import replace

    from harness.comparison.analysis import analyze
    from harness.views.terminal import score as show_score
    from harness.workflow.files import score_each

    if not hypotheses:  # One file is read one way.
        pairing = replace(
            pairing,
            hyp_format=pairing.hyp_format or reading.format,
            hyp_id_field=pairing.hyp_id_field or reading.id_field,
        )
    paths = hypotheses or [reference]
    runs = score_each(
        reading.source(reference),
        {f"output {n}": pairing.source(path, reading.encoding) for n, path in enumerate(paths, 1)},
        scoring.options(),
        pairing.missing,
        pairing.extra,
        processing_time=processing_time,
    )
    results: list[dict[str, Any]] = []
    for run in runs:
        analysis = analyze(run, run.wanted_measures)
        totals = run.score(analysis.values)
        alignments = run.worst_first(top) if align or top else None
        if not json:
            say(*[""] * (run is not runs[0]), run.model)
            show_score.show_score(totals, analysis)
            show_score.show_alignments(run, alignments or ())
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
        print_json(results if len(results) > 1 else results[0])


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
    from harness.formats import read_lines
    from harness.scoring.batches import normal_forms
    from harness.workflow.inputs import make_settings

    chosen = make_settings(
        {"language": language, "normalizer": normalizer, "equivalences": equivalences}
    ).get_normalizer()
    lines = read_lines(file, encoding)
    normal = normal_forms(lines, chosen.words)
    if json:
        rows: list[dict[str, Any]] = [
            {"text": line, "normalized": text}
            | ({"changes": [vars(each) for each in chosen.explain(line)]} if explain else {})
            for line, text in zip(lines, normal, strict=True)
        ]
        print_json({"signature": chosen.signature(chosen.token(lines)), "lines": rows})
    elif explain:
        for line, text in zip(lines, normal, strict=True):
            say(text)
            if changes := [
                (c.rule, c.before, c.after or "(nothing)") for c in chosen.explain(line)
            ]:
                table(("rule", "before", "after"), changes, indent=2)
    elif normal:
        say(*normal)
