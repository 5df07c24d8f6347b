"""A human GM's edits: answers that may be given at any prompt, and that overrule the battle."""
