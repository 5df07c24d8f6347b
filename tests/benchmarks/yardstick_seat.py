"""The veteran of the checkout in the working folder, answering `yardstick` over its pipes."""

import json
import sys

from ggg_tui.play.simulation import Trial
from ggg_tui.records import codec
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.setup import Setup
from tests.content import CONTENT

setups = {}  # Equal setups share their sheets, and so the AI's caches.
for message in map(json.loads, sys.stdin):
    if "setup" in message:
        setup = setups.setdefault(json.dumps(message["setup"]), codec.read(message["setup"], Setup))
        match = Trial(CONTENT, setup, "veteran", "veteran").match(message["seed"])
    for answer in message["answers"]:
        match.answer(codec.read(answer, SeatAnswer | None), by_hand=False)
    print(json.dumps(codec.write(match.automatic().answer)), flush=True)
