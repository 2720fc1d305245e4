"""What differs between runs: deltas, slices and trends. Verdicts are the gate's job."""
