"""The written Scenes: their files, how they are drawn and played, and what a run remembers."""
