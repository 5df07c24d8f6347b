"""Running a battle: who answers for each seat, and what is saved."""
