"""Keys, clicks and resizes as plain data, which a crash report logs and replays."""

import asyncio
from typing import Any

from textual import events
from textual.pilot import Pilot

from ggg_tui.records.crash_report import Input

_MOUSE = {
    "down": events.MouseDown,
    "drag": events.MouseMove,
    "up": events.MouseUp,
    "wheel up": events.MouseScrollUp,
    "wheel down": events.MouseScrollDown,
}
_MODIFIERS = {"caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift"} | {
    f"{side}_{key}"
    for side in ("left", "right")
    for key in ("shift", "control", "alt", "super", "hyper", "meta")
}


def is_bare_modifier(event: events.Event) -> bool:
    """Whether an event is Shift or the like pressed alone, as the kitty protocol reports."""
    return isinstance(event, events.Key) and event.key.rpartition("+")[2] in _MODIFIERS


def to_input(event: events.Event) -> Input | None:
    """An event as plain data, or None if it is not input that is logged."""
    match event:
        case events.Key():
            return ["key", event.key, event.character]
        case events.Paste():
            return ["paste", event.text]
        case events.Resize():
            return ["resize", *event.size]
        case events.MouseMove(button=0):
            return None
    for name, kind in _MOUSE.items():
        if isinstance(event, kind):
            return [name, event.screen_x, event.screen_y, event.button]
    return None


async def send_input(pilot: Pilot[Any], given: Input) -> None:
    """Send logged input to the app, as the terminal would."""
    match given:
        case ["key", str(key), str() | None as character]:
            pilot.app.post_message(events.Key(key, character))
        case ["paste", str(words)]:
            pilot.app.post_message(events.Paste(words))
        case ["resize", int(width), int(height)]:
            await pilot.resize_terminal(width, height)
        case [kind, int(x), int(y), int(button)] if kind in _MOUSE:
            pilot.app.post_message(_MOUSE[kind](None, x, y, 0, 0, button, False, False, False))
    await pilot.pause(0)


async def wait_until_idle(pilot: Pilot[Any]) -> None:
    """Wait until the GM has finished, and the screen is drawn."""
    app = pilot.app
    while app.return_code is None:
        screen = app.screen
        await pilot.pause(0)
        await pilot.pause(0)
        if busy := [worker for worker in app.workers if not worker.is_finished]:
            await asyncio.gather(*(worker.wait() for worker in busy), return_exceptions=True)
        elif app.return_code is None and app.screen is screen:
            return
