"""Recordings with several speakers: the order of their words, and who said which.

`docs/speakers.md` defines the measures. The modules that need NumPy load when they are used.
"""

import lazy_loader as lazy

__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)
