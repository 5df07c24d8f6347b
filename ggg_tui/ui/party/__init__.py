"""The screens of the GM's table, and of a party."""
