"""Results of the Open ASR Leaderboard, where a long recording may come as several chunks."""

from harness.formats.files import File
from harness.formats.groups import grouped, merge
from harness.formats.table import Table


def read_results(table: Table, file: File) -> Table:
    """Return a leaderboard's results with one output for each recording. Other tables stay."""
    columns = table.columns
    paths = columns.get("audio_filepath")
    is_its = paths and (columns.keys() & {"time", "transcription_time_s"} or paths[0] == "sample_0")
    if "pred_text" in columns and (is_its or file.source.format == "leaderboard"):
        # The leaderboard writes null where a model gave no words. NeMo never does.
        columns["pred_text"] = ["" if cell is None else cell for cell in columns["pred_text"]]
    return _join_chunks(table)


def _join_chunks(table: Table) -> Table:
    """Return one row for each `parent_id`. Every chunk repeats the whole reference."""
    columns = table.columns
    chunked = {"parent_id", "chunk_index", "pred_text"} <= columns.keys()
    if not chunked or all(parent is None for parent in columns["parent_id"]):
        return table
    groups = grouped(table, "parent_id", "chunk_index")
    for rows in groups:
        if len({str(columns["chunk_index"][row]) for row in rows} - {"None"}) < len(rows):
            raise table.error(rows[-1], "each chunk of a 'parent_id' needs its own 'chunk_index'.")
        if "text" in columns and len({str(columns["text"][row]) for row in rows}) > 1:
            raise table.error(rows[-1], "its chunks differ in 'text'. Repeat the whole reference.")
    whole = merge(table, groups, "pred_text")
    del whole.columns["chunk_index"]
    whole.columns["id"] = whole.columns.pop("parent_id")
    return whole
