"""Hit Locations: each Area has its own share of the Threshold, Qualities and Extras."""
