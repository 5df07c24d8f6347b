"""Hit locations: each Area has its own share of the Threshold, and its own talents."""
