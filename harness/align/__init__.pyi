from .backtrace import trace as trace
from .backtrace import trace_encoded as trace_encoded
from .compounds import merge_compounds as merge_compounds
from .edits import character_distances as character_distances
from .edits import count_edits as count_edits
from .edits import count_errors as count_errors
from .traced import Traced as Traced
from .unheard import absorb as absorb
