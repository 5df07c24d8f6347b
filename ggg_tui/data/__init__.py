"""Units, pilots, operations and rules entries, read from their TOML files."""
