"""The built-in optional rule sets. Each folder is one, and nothing else in the game names it.

A folder's `rule_set.py` holds its `RULE_SET`, which `data.rule_sets` finds. Beside that are
`rules/` for its abilities, `content/` for its data, `ai.py`, `pages.py` and perhaps `season.py`.
"""
