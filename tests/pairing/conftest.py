from tests.formats.conftest import both, counts, read, write

__all__ = ["both", "counts", "read", "write"]
