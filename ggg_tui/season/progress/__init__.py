"""What lasts from run to run: the profile, ranks, feats and the squads that they open."""
