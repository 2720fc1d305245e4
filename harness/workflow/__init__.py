"""The public API: each job once, for files and for a database.

Each name in `__init__.pyi` is imported when first used, so a command loads only what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
