from harness.views.results.score import show_alignments as show_alignments
from harness.views.results.score import show_score as show_score
