"""Gives any legal answer by keys, as a person who had made up their mind would."""

from ggg_tui.gm import LEVELS
from ggg_tui.rules.orders import PASS, Order, Placement
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.windows import Reaction, Timing, find_option
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.prompts.base import Submenu
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.text import text

MOST_ANSWERS = 1500
_DIRECTIONS = {(-1, -1): "y", (0, -1): "k", (1, -1): "u", (-1, 0): "h", (1, 0): "l"}
_DIRECTIONS |= {(-1, 1): "b", (0, 1): "j", (1, 1): "n"}


def play_out(player, level):
    """Play to the debrief, choosing as this level of the AI would. Returns the outcome."""
    for number in range(MOST_ANSWERS):
        if isinstance(player.screen, Debrief):
            return player.screen.match.outcome
        if isinstance(player.screen, Handover):
            player.press("enter")
        match = player.screen.match
        decision = match.decision
        give(player, LEVELS[level].decide(decision, match.view_of(decision.seat), number).answer)
    raise AssertionError(f"the battle has not ended:\n{player.text}")


def give(player, answer):
    match = player.screen.match
    decision, done = match.decision, len(match.record.steps)
    if isinstance(answer, Placement):
        _place(player, answer)
    elif isinstance(answer, Order):
        _order(player, answer)
    elif isinstance(decision, Pick):
        items = _prompt(player).menu.items
        _choose(player, next(n for n, item in enumerate(items) if answer in item.answers))
    elif isinstance(decision, Reaction) and decision.moment.timing is Timing.FORMATION:
        if answer == PASS:
            player.press("1")
        else:
            _option(player, next(o for o in decision.options if o.id == answer), tagged=True)
    elif isinstance(decision, Reaction):
        ids = [PASS, *(option.id for option in decision.legal)]
        if answer in ids:
            _choose(player, ids.index(answer))
        else:
            unit, _, detail = answer.split("/")
            items = enumerate(_prompt(player).menu.items)
            mine = (n for n, i in items if isinstance(i, Submenu) and _label(i).startswith(unit))
            _choose(player, next(mine))
            _open(player, detail)
    elif answer == PASS:
        _choose(player, len(_labels(player)) - 1)
    else:
        _option(player, find_option(decision.options, answer))
    if len(match.record.steps) == done:  # Leaving the field is asked about twice.
        player.press("enter")
    given = match.record.steps[done].answer
    assert given == answer or _same(match.battle, given, answer), player.text


def _same(battle, given, answer):
    if isinstance(answer, Placement):
        return dict(given.zones) == dict(answer.zones)
    return isinstance(answer, Order) and (given.action, given.to) == (answer.action, answer.to)


def _prompt(player):
    return player.screen.prompts[-1]


def _labels(player):
    return [_label(item) for item in _prompt(player).menu.items]


def _label(item):
    """With the choice in brackets that tells two Actions of one name apart."""
    aside = text(item.aside).plain
    return text(item.label).plain.strip("◉○ ") + aside * aside.startswith(" (")


def _choose(player, place):
    menu = _prompt(player).menu
    if place < len(HOTKEYS):
        player.press(f"{HOTKEYS[place]} " * (1 + menu.items[place].final))
    else:
        player.press("down " * (place - menu.cursor) + "enter")


def _open(player, *names):
    """Choose the line with one of these names, looking in the submenus if need be."""

    def here():
        found = [place for place, label in enumerate(_labels(player)) if label in names]
        if found:
            _choose(player, found[0])
        return bool(found)

    if here():
        return
    for submenu in ("Systems", "Genre Powers", "More"):
        if submenu in _labels(player):
            _choose(player, _labels(player).index(submenu))
            if here():
                return
            player.press("escape")
    raise AssertionError(f"no {names} in\n{player.text}")


def _option(player, option, tagged=False):
    match = player.screen.match
    done, name = len(match.record.steps), f"{option.unit.id} " * tagged + option.name
    _open(player, name, *(f"{name}: {verb}{option.detail}" for verb in ("", "switch ")))
    if len(match.record.steps) == done and _prompt(player).menu.title == option.name:
        unit = match.battle.state.units.get(option.detail)
        label = option.detail[:1].upper() + option.detail[1:]
        if option.gear and label not in _labels(player):
            _open(player, "Anything else")
        _open(player, f"{unit.name} ({unit.id})" if unit else label)


def _walk(player, start, end):
    while start != end:
        step = tuple((b > a) - (b < a) for a, b in zip(start, end, strict=True))
        player.press(_DIRECTIONS[step])
        start = type(start)(start.x + step[0], start.y + step[1])


def _place(player, placement):
    wanted = dict(placement.zones)
    for unit, zone in list(_prompt(player).zones.items()):
        _walk(player, zone, wanted[unit])
        player.press("tab")
    player.press("enter")


def _order(player, order):
    steps = player.screen.match.record.steps
    done = len(steps)
    _open(player, order.weapon or order.action)
    if len(steps) > done:  # A crew's order with nothing to edit is given by its line.
        return
    editor = _prompt(player)
    home = editor.turn.unit.zone
    for _ in editor.battle.state.units:
        if editor.order.target != order.target:
            player.press("tab")
    if editor.order.action != order.action:
        _open(player, order.action)
    if "Arrows aim" in player.lines[-1]:
        aim = order.zone or editor.battle[order.target].zone
        _walk(player, editor.order.zone or editor.battle[editor.order.target].zone, aim)
        player.press("space")
    _walk(player, editor.order.to or home, order.to or home)
    # Dials that add something first, since an order may need at least one of them.
    # And all twice, since one may be offered only once another is turned off.
    for dial in 2 * sorted(editor.turn.dials(order), key=lambda dial: not order.dial(dial.key)):
        for _ in dial.values:
            is_offered = any(each.key == dial.key for each in editor.turn.dials(editor.order))
            if is_offered and editor.order.dial(dial.key) != order.dial(dial.key):
                _open(player, dial.label)
    assert editor.order.dials == order.dials, player.text
    player.press("enter")
