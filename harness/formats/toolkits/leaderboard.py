"""Results of the Open ASR Leaderboard, where a long recording may come as several chunks."""

from collections import defaultdict
from dataclasses import replace

from harness.formats.table import Table
from harness.formats.values import as_ids, as_seconds, as_texts, total


def join_chunks(table: Table) -> Table:
    """Return one row for each `parent_id`. Every chunk repeats the whole reference."""
    columns = table.columns
    if not {"parent_id", "chunk_index", "pred_text"} <= columns.keys():
        return table
    if all(parent is None for parent in columns["parent_id"]):
        return table
    outputs, order = as_texts(table, "pred_text"), as_seconds(table, "chunk_index")
    chunks: dict[str, dict[float, int]] = defaultdict(dict)
    for row, (parent, index) in enumerate(zip(as_ids(table, "parent_id"), order, strict=True)):
        if index is None or chunks[parent].setdefault(index, row) != row:
            raise table.error(row, f"each chunk of {parent!r} needs its own 'chunk_index'.")

    groups = [[rows[index] for index in sorted(rows)] for rows in chunks.values()]
    for rows in groups if "text" in columns else ():
        for row in rows:
            if columns["text"][row] != columns["text"][rows[0]]:
                raise table.error(
                    row, "chunks of one 'parent_id' differ in 'text'. Repeat the whole reference."
                )
    joined = table.take([rows[0] for rows in groups])
    whole = {k: v for k, v in joined.columns.items() if k not in ("parent_id", "chunk_index")}
    whole["id"] = list(chunks)
    whole["pred_text"] = [" ".join(outputs[row] for row in rows) for rows in groups]
    for name in {"duration", "time"} & columns.keys():
        seconds = as_seconds(table, name)
        whole[name] = [total([seconds[row] for row in rows]) for rows in groups]
    return replace(joined, format="leaderboard", columns=whole)
