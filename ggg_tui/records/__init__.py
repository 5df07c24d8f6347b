"""Battles written down: saves, the log's words, and each unit's figures."""
