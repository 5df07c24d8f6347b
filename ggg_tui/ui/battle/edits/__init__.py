"""The menus with which a human GM edits a battle. They open over any prompt."""
