from .combination import tcorc_errors as tcorc_errors
from .counts import applies as applies
from .counts import collar_signature as collar_signature
from .counts import columns as columns
from .interleaving import interleave as interleave
from .order import headline as headline
from .order import in_best_order as in_best_order
from .timed import tcp_errors as tcp_errors
