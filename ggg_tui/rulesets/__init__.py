"""The built-in optional rule sets, one folder each."""
