"""Seeded damage to the files that a player can hand the game."""
