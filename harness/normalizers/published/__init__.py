"""Other projects' normalizers, to reproduce published figures. Each module has a `load`."""
