from .contest import Contest as Contest
from .decision import Decision as Decision
from .policy import Policy as Policy
from .policy import Verdict as Verdict
from .verdicts import Options as Options
from .verdicts import decide as decide
