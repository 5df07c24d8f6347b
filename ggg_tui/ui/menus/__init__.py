"""The title screen, and the menus and pages that it leads to."""
