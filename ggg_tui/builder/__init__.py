"""Building units: all that the hangar does, without a screen."""
