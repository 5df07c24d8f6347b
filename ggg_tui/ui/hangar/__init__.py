"""The hangar: one screen, with a stack of menu pages that edit a `Workbench`'s unit."""
