"""A run's battles: the enemy, the operations on offer, their setup, and what follows."""
