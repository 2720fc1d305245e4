"""NIST's UEM: the stretches of each recording that are scored."""

import re
from collections import defaultdict

from harness.formats.files import File
from harness.formats.nist.sclite import TIME, seconds

_ROW = re.compile(rf"(\S+)\s+\S+\s+({TIME})\s+({TIME})")
_FOREVER = 1e9


def unscored(file: File) -> dict[str, list[tuple[float, float]]]:
    """Return, for each recording, the start and end of every stretch that the file leaves out."""
    scored: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for number, line in file.filled_lines((";;", "#")):
        row = _ROW.fullmatch(line)
        if not row or seconds(row[3]) < seconds(row[2]):
            raise file.error(
                number, "expected recording, channel, start and end, as in: r1 1 0 600"
            )
        scored[row[1]].append((seconds(row[2]), seconds(row[3])))
    gaps: dict[str, list[tuple[float, float]]] = {}
    for name, stretches in scored.items():
        gaps[name], reached = [], 0.0
        for start, end in [*sorted(stretches), (_FOREVER, _FOREVER)]:
            if start > reached:
                gaps[name].append((reached, start))
            reached = max(reached, end)
    return gaps
