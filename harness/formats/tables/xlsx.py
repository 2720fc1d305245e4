"""Excel workbooks: the one sheet that holds transcripts."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, repeat
from typing import IO, Any

from harness.formats import names
from harness.formats.files import File
from harness.formats.streams import check_size
from harness.formats.table import Table
from harness.formats.tables import grid
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError, first_few, import_extra

_EMPTY_CELL = re.compile(rb'(?:<c r="\w+"[^<>/]*+(?:/>|></c>))++')


def read(file: File) -> Table:
    openpyxl = import_extra("openpyxl", "xlsx", f"{file.name}: reading xlsx")
    with file.open() as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles, which we do not use.
        try:
            slim = _without_empty_cells(file, stream)
            sheet = _sheet(file, openpyxl.load_workbook(slim, read_only=True))

            def results() -> Iterator[Any]:
                book = openpyxl.load_workbook(slim, read_only=True, data_only=True)
                yield from enumerate(_cells(book[sheet.title]), 1)

            return grid.read_grid("xlsx", file, _rows(file, sheet, results()), "row")
        except HarnessError:
            raise
        except Exception as error:  # openpyxl has no error class of its own for a damaged file.
            raise file.error(
                None, f"not a readable xlsx workbook ({error}). Save it again as xlsx or CSV."
            ) from error


def _without_empty_cells(file: File, stream: IO[bytes]) -> IO[bytes]:
    """Return the workbook without cells that hold only formatting, which may be millions."""
    slim = io.BytesIO()
    with zipfile.ZipFile(stream) as book, zipfile.ZipFile(slim, "w") as copy:
        _check_size(file, book.infolist())
        for name in book.namelist():
            with book.open(name) as part, copy.open(name, "w") as out:
                while block := part.read(2**24):  # A cell that two blocks share just stays.
                    out.write(_EMPTY_CELL.sub(b"", block) if "worksheets/" in name else block)
    return slim


def _check_size(file: File, members: list[zipfile.ZipInfo]) -> None:
    size = sum(member.file_size for member in members)
    packed = sum(member.compress_size for member in members)
    check_size(file.name, size)
    if size > max(limits.LINE_BYTES, limits.WORKBOOK_EXPANSION * packed):
        raise file.error(
            None,
            f"unpacks to more than the limit of {limits.WORKBOOK_EXPANSION} times its size. "
            "Save the sheet as CSV.",
        )


def _sheet(file: File, book: Any) -> Any:
    def merit(sheet: Any) -> tuple[bool, int]:
        top = [[cell.value for cell in row] for row in islice(_cells(sheet), grid.TOP)]
        known = max((grid.known_names(row, file) for row in top), default=0)
        text = any(names.fold(str(cell)) in names.TEXT for row in top for cell in row)
        return text, min(known, 2)

    merits = {sheet: merit(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    best = [sheet for sheet in merits if merits[sheet] == max(merits.values())]
    if len(best) > 1 and merits[best[0]][1]:
        raise file.error(
            None,
            f"the sheets {first_few([sheet.title for sheet in best])} each hold a table. "
            "Hide the others, or save one as a file of its own.",
        )
    return best[0]


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Some writers state a size that leaves rows out.
    return sheet.iter_rows()


def _rows(file: File, sheet: Any, results: Iterator[Any]) -> Iterator[tuple[int, grid.GridRow]]:
    """Yield the numbered rows. `results` is the sheet with formulas computed, read on demand."""
    last = width = 0
    for number, row in enumerate(_cells(sheet), 1):
        file.check_rows(number)
        if any(cell.data_type == "f" for cell in row):
            computed = next(cells for n, cells in results if n == number)
            values = [
                None if old.data_type == "f" and _never_computed(new) else _value(new)
                for old, new in zip(row, computed, strict=True)
            ]
        else:
            values = list(map(_value, row))
        if any(value != "" for value in values):
            yield from zip(range(last + 1, number), repeat([])) if last else ()
            # Empty cells at the end of a row are not stored.
            width = max(width, len(values))
            yield number, values + [""] * (width - len(values))
            last = number


def _never_computed(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n"


def _value(cell: Any) -> object:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return None
    if isinstance(value, str):
        return re.sub(r"_x(00[01][\dA-F]|005F)_", lambda m: chr(int(m[1], 16)), value).strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if re.fullmatch("00+", cell.number_format) and value == int(value):
            return str(int(value)).zfill(len(cell.number_format))
        if re.search("[%$€£¥]", cell.number_format):
            return Decimal(str(value))  # Typed as "50%": fine as metadata, refused as text.
    return value
