"""From paired transcripts to counts: normalize, align, count. Slow imports wait for their use."""

import lazy_loader as lazy

__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)
