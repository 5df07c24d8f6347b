"""The engine. It knows no ability by name, and writes no prose beyond short refusals."""

# Raised whenever the same answers and dice could give a different battle.
RULES_VERSION = 3
