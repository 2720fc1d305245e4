"""Regression tracking for speech recognition: did it get worse, where, and may we ship it?"""

import lazy_loader

__version__ = "0.2.0"

# Each name in `__init__.pyi` is imported when first used, so `wer` never waits for SQLAlchemy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
