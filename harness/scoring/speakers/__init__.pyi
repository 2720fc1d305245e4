from .combination import tcorc_errors as tcorc_errors
from .interleaving import interleave as interleave
from .order import headline as headline
from .order import in_best_order as in_best_order
from .timed import tcp_errors as tcp_errors
