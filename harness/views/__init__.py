"""Results as people and programs read them: the terminal, JSON, CI files and HTML.

Each name is imported when it is first used, so a command loads only the views that it shows.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
