"""The screens of the operation editor."""
