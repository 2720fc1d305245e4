from .analysis import Analysis as Analysis
from .analysis import analyze as analyze
from .profile import Profile as Profile
from .profile import profile_run as profile_run
from .trends import HistoryEntry as HistoryEntry
from .trends import Leaderboard as Leaderboard
from .trends import leaderboard as leaderboard
