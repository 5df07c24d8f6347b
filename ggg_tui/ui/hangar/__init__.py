"""The builder: one screen, with a stack of menu pages over a workbench."""
