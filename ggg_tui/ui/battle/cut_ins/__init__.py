"""The pictures that play in the menu's place while an attack is made."""
