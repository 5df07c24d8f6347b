"""The roguelike run: Intermissions, generated operations, and what carries over."""
