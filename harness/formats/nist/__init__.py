"""The formats of NIST's scoring toolkit."""
