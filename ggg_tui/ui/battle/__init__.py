"""How a battle is drawn, whether it is being played or watched."""
