"""Intermissions that a GM runs by hand for a party, on the rules of `season.on_foot`."""
