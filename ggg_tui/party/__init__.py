"""A party that a GM keeps from one game night to the next."""
