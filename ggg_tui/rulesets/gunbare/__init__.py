"""Gunbare: Clads with Heat and Systems, weapon mods, the Mothership and the GM's twists."""
