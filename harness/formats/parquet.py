"""Parquet, as Hugging Face and pandas write it. Audio and other binary columns stay on disk."""

from collections.abc import Iterator
from typing import Any

from harness.formats import names
from harness.formats.files import File, check_size
from harness.formats.table import Column, Table, at, stack
from harness.transcripts.errors import import_extra
from harness.transcripts.model import ENTITIES


def read(file: File) -> Table:
    purpose = f"{file.name}: reading Parquet"
    arrow = import_extra("pyarrow", "parquet", purpose)
    parquet = import_extra("pyarrow.parquet", "parquet", purpose)
    with file.open() as stream:
        try:
            # Reading ahead uses threads, which can abort a process that exits soon after.
            reader = parquet.ParquetFile(stream, pre_buffer=False)
            wanted = list(_wanted(reader.schema_arrow, arrow.types, file))
            columns = stack(_batches(reader, wanted, file), file.name)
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
            name in names.TEXT  # Some writers store text as bytes.
            or field.name == file.source.text_field
            or names.FIELDS.get(name) == ENTITIES
            or not (types.is_nested(kind) or "binary" in str(kind))
        ):
            yield field.name


def _batches(reader: Any, wanted: list[str], file: File) -> Iterator[dict[str, Column]]:
    check_size(file.name, 0, reader.metadata.num_rows)
    size = 0
    for batch in reader.iter_batches(1000, columns=wanted, use_threads=False):
        size += batch.nbytes
        check_size(file.name, size)
        yield {
            name: _values(column, f"{name}.path" in wanted)
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
        }


def _values(column: Any, is_audio: bool) -> Column:
    if is_audio:
        column = column.field("path")
    values: Column = (column.cast("string") if "binary" in str(column.type) else column).to_pylist()
    return values
