from harness.views.results.records import rate_cells as rate_cells
from harness.views.results.records import show_runs as show_runs
