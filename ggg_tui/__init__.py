"""Mecha tactics in the terminal: an unofficial Giant Guardian Generation."""

__version__ = "0.3.0"
