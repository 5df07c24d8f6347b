"""The screens of a Season."""
