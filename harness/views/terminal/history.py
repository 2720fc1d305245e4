from harness.views.results.history import history_csv as history_csv
from harness.views.results.history import leaderboard_csv as leaderboard_csv
from harness.views.results.history import show_history, show_leaderboard

history_table, leaderboard_table = show_history, show_leaderboard
