"""Parquet, as Hugging Face and pandas write it. Audio and other binary columns stay on disk."""

from collections.abc import Iterator
from typing import IO, Any

from harness.formats import names
from harness.formats.files import File
from harness.formats.streams import check_size
from harness.formats.table import Cells, Table, at, stack
from harness.transcripts.errors import import_extra
from harness.transcripts.model import ENTITIES

_CELL_BYTES = 32
"""What the smallest value takes in memory."""


def read(file: File) -> Table:
    purpose = f"{file.name}: reading Parquet"
    arrow = import_extra("pyarrow", "parquet", purpose)
    parquet = import_extra("pyarrow.parquet", "parquet", purpose)
    with file.open() as stream:
        try:
            # Reading ahead uses threads, which can abort a process that exits soon after.
            reader = parquet.ParquetFile(stream, pre_buffer=False)
            wanted = list(_wanted(reader.schema_arrow, arrow.types, file))
            _check_unpacked_size(parquet, stream, wanted, file)
            batches = reader.iter_batches(1000, columns=wanted, use_threads=False)
            columns = stack((_columns(batch, wanted) for batch in batches), file.name)
        except (arrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
            raise file.error(
                None, f"not a readable Parquet file ({error}). Copy it again."
            ) from error
    return Table("parquet", columns, at(file, range(1, reader.metadata.num_rows + 1), "row"))


def _wanted(schema: Any, types: Any, file: File) -> Iterator[str]:
    for field in schema:
        name, kind = names.fold(field.name), field.type
        if types.is_struct(kind):
            if kind.get_field_index("path") >= 0:
                yield f"{field.name}.path"
        elif (
            name in names.TEXT + names.MAYBE_OUTPUT  # Some writers store text as bytes.
            or field.name == file.source.text_field
            or names.FIELDS.get(name) == ENTITIES
            or not (types.is_nested(kind) or "binary" in str(kind))
        ):
            yield field.name


def _check_unpacked_size(parquet: Any, stream: IO[bytes], wanted: list[str], file: File) -> None:
    """Refuse a small file whose repeated values would fill the memory."""
    about = parquet.read_metadata(stream)
    file.check_rows(about.num_rows)
    groups = map(about.row_group, range(about.num_row_groups))
    chunks = [
        chunk
        for group in groups
        for chunk in map(group.column, range(group.num_columns))
        if chunk.path_in_schema in wanted or chunk.path_in_schema.split(".")[0] in wanted
    ]
    size = sum(chunk.total_uncompressed_size + _CELL_BYTES * chunk.num_values for chunk in chunks)
    check_size(file.name, size)
    # The header does not say how long the strings are that a dictionary or a prefix stands for.
    texts = {chunk.path_in_schema for chunk in chunks if "BYTE_ARRAY" in chunk.physical_type}
    prefixed = {c.path_in_schema for c in chunks if any("DELTA" in e for e in c.encodings)} & texts
    reader = parquet.ParquetFile(stream, read_dictionary=texts - prefixed, pre_buffer=False)
    size = 0
    for batch in reader.iter_batches(16 if prefixed else 2**16, columns=wanted, use_threads=False):
        size += sum(map(_unpacked_bytes, batch.columns))
        check_size(file.name, size)


def _unpacked_bytes(column: Any) -> int:
    if hasattr(column, "dictionary"):
        values = column.dictionary.cast("binary").to_pylist()
        return sum(len(values[n]) for n in column.indices.drop_null().to_pylist())
    if hasattr(column, "flatten"):  # A list gives its items, and an object a column for each key.
        inner = column.flatten()
        return sum(map(_unpacked_bytes, inner if isinstance(inner, list) else [inner]))
    return int(column.nbytes)


def _columns(batch: Any, wanted: list[str]) -> dict[str, Cells]:
    columns = {}
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        plain = column.field("path") if f"{name}.path" in wanted else column
        columns[name] = (plain.cast("string") if "binary" in str(plain.type) else plain).to_pylist()
    return columns
