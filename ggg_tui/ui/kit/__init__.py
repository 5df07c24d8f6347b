"""The parts that screens are made from: panels, menus, text, colours and keys."""
