"""An Arc's map: how it is made, where the squad may go, and what happens at each stop."""
