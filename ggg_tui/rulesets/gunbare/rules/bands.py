"""Gunbare's range bands and Harm, converted to Zones and Damage."""

from ggg_tui.rules.targeting import Reach

HARM = 2  # In Damage, or in Penetration on a Weapon.
CLOSE, MID, FAR = BANDS = Reach(0, 1), Reach(2, 5), Reach(6, 10)
CLOSE_OR_MID, MID_OR_FAR = Reach(CLOSE.least, MID.most), Reach(MID.least, FAR.most)
ZONES_PER_BAND = 2  # The Zones that something is thrown, where Gunbare moves it one band.


def band_of(distance: int) -> int:
    """The index in `BANDS` of the band that holds a distance. Anything further is Far."""
    return sum(distance > band.most for band in BANDS[:-1])
