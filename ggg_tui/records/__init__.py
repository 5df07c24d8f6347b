"""Saves, replays and crash reports, and a battle's events as text and statistics."""
