"""The rules for pilots on foot: Tests, Matches, Traits and Miracles."""
