"""Word alignment under one rule: fewest edits, then most hits. Ordinary counts need no NumPy."""

import lazy_loader as lazy

__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)
