"""Policy and runs in, verdict out. Nothing here reads, writes or prints."""
