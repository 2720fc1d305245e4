"""Policy and runs in, verdict out. Nothing here reads, writes or prints."""

import lazy_loader as lazy

__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)
