"""From paired transcripts to counts: normalize, align, count."""
