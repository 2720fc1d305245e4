"""Why a run is wrong, why it changed, and where the reference may be at fault."""

import lazy_loader as lazy

__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)
