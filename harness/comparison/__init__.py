"""What differs between runs: deltas, slices and trends. Verdicts are the gate's job."""

import lazy_loader as lazy

__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)
