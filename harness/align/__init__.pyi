from .backtrace import trace as trace
from .edits import count_edits as count_edits
from .edits import count_errors as count_errors
from .pieces import long_distance as long_distance
