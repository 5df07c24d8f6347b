"""Pictures of units, drawn in half-blocks."""
