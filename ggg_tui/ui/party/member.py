"""One member of a party: the way to the hangar, and a line to correct each thing in the file."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.common.names import fold
from ggg_tui.data.reading import MAX_LINE
from ggg_tui.data.unit_file import MAX_XP
from ggg_tui.party.benches import PartyRebuild, PartyRefit
from ggg_tui.party.model import MOST_DEBT, MOST_GENRE, MOST_KILLS, Party, PartyMember
from ggg_tui.party.party_file import PartyFile
from ggg_tui.party.party_format import assets
from ggg_tui.play.lobby import MAX_SEAT_NAME
from ggg_tui.rules.counts import counted_subjects
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.season.crew import BODY
from ggg_tui.season.on_foot.healing import layer_name
from ggg_tui.season.spans import Span
from ggg_tui.ui.art.areas import side_by_side
from ggg_tui.ui.battle.party_text import member_lines, member_title, to_spend
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.hangar.pilot_sheet import attribute_ranks, pilot_lines
from ggg_tui.ui.kit.menu import Detail, Item, cycled, dial
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.text import Line, packed, ruled, text, wrapped
from ggg_tui.ui.party.base import PartyMenu
from ggg_tui.ui.party.hangar import PartyHangar, RebuildHangar
from ggg_tui.ui.season import cards

_LEAST_WIDTH_FOR_A_FACE = 60
Change = Callable[[PartyMember], object]


def member_details(
    member: PartyMember, colour: bool, width: int, about: str = ""
) -> Iterator[Line]:
    yield from (text(about, "faint"), "") if about else ()
    yield ruled(member_title(member), width, "")
    face = cards.portrait(member, colour) if width >= _LEAST_WIDTH_FOR_A_FACE else []
    room = width - face[0].cell_len - 1 if face else width
    ranks = packed(attribute_ranks(member.pilot), room, "  ", hang="")
    facts = wrapped([*member_lines(member, room), *ranks, *pilot_lines(member.pilot)], room)
    yield from side_by_side(face, facts) if face else facts
    yield from ("", *outline(member.content, member.sheet, width))


class MemberScreen(PartyMenu):
    def __init__(self, file: PartyFile, key: str) -> None:
        super().__init__(file)
        self.key = key

    def lines(self, party: Party) -> Iterator[Item]:
        self.heading = f"{party.name}: {party.when}"
        if all(fold(each.key) != fold(self.key) for each in party.members):
            yield Item("This member has left the party", self.game.back)
            return
        member = self.member = party.member(self.key)
        self.menu.title = member.sheet.name
        sale = "Enhancements, Skills and Traits are on sale. "
        sale += "So is new gear." if party.between_arcs else "New gear waits for the Arc's end."
        refit = self.opens(lambda: PartyHangar(PartyRefit(self.file, self.key)))
        note = text(f"{to_spend(member)} ▸".strip(), "good")
        yield Item(text("Spend XP", "strong"), refit, note, detail=self._about(sale))
        words = "Who plays it? A seat may have several members."
        seat = self.asks_text("Seat", words, member.player, self._reseat, MAX_SEAT_NAME)
        yield Item("Seat", seat, member.player, detail=self._about(words))
        turn = partial(self._change, lambda m: setattr(m, "absent", not m.absent))
        about = self._about("An absent member stays out of battles and Seasons.")
        yield dial("Tonight", "absent" if member.absent else "present", lambda _: turn(), about)
        yield from (*self._points(member), *self._harm(member), *self._belongings(member))
        yield self._life(member)
        rebuild = self.opens(lambda: RebuildHangar(PartyRebuild(self.file, self.key)))
        about = self._about("Change anything on its sheet, or switch Gears. It keeps its XP.")
        yield Item("Rebuild", rebuild, text("▸", "faint"), detail=about)
        words = "Its sheet, its XP and all that it has bought will be lost."
        ask = self.opens(Question, f"Remove {member.sheet.name}?", words, "remove", self._remove)
        yield Item("Remove", ask, detail=self._about(words))

    def _about(self, words: str) -> Detail:
        return partial(member_details, self.member, self.has_colour, about=words)

    def _change(self, change: Change) -> None:
        self.file.change(lambda party: change(party.member(self.key)))

    def _number(
        self,
        label: str,
        get: Callable[[PartyMember], int],
        put: Callable[[PartyMember, int], object],
        most: int,
        words: str,
    ) -> Item:
        return self.number(
            label,
            lambda party: get(party.member(self.key)),
            lambda party, n: put(party.member(self.key), n),
            range(most + 1),
            self._about(words),
        )

    def _plain_number(self, label: str, name: str, most: int, words: str) -> Item:
        return self._number(
            label, lambda m: getattr(m, name), lambda m, n: setattr(m, name, n), most, words
        )

    def _points(self, member: PartyMember) -> Iterator[Item]:
        words = "Each XP is one UP for the Gear and one PP for the pilot."
        yield self._number("XP", lambda m: m.xp, PartyMember.set_xp, MAX_XP, words)
        words = "It takes these into its next battle. The end of the Episode renews them."
        put = PartyMember.set_genre
        yield self._number("Genre Points", lambda m: m.genre, put, MOST_GENRE, words)

    def _harm(self, member: PartyMember) -> Iterator[Item]:
        for layer, span in enumerate(Span):
            get, put = partial(_wounds, layer), partial(_set_wounds, layer)
            words = f"This Layer holds {member.layer_size}, and heals with the {span.title()}."
            yield self._number(f"Wounds, {layer_name(layer)}", get, put, member.layer_size, words)
        words = "The Gear starts its next battle with this much, and a Maim for each lost Level."
        yield self._plain_number("Gear's Damage", "damage", member.most_damage, words)
        for place, area in enumerate(member.maims):
            turn = partial(self._turn_maim, place)
            yield dial("  Maimed", text(area.title(), "bad"), turn, self._about(words))

    def _turn_maim(self, place: int, by: int) -> None:
        def turn(member: PartyMember) -> None:
            maims = list(member.maims)
            if place < len(maims):
                free = (area for area in MAIMABLE if area == maims[place] or area not in maims)
                maims[place] = cycled(maims[place], free, by)
                member.maimed = tuple(maims)

        self._change(turn)

    def _belongings(self, member: PartyMember) -> Iterator[Item]:
        """The lines for Debts, lost Assets, loans, Proxies, limited uses and kills."""

        def undo(label: str, change: Change, words: str) -> Item:
            return Item(label, partial(self._change, change), final=True, detail=self._about(words))

        for asset in assets(self.content):
            if member.pilot.trait(asset) or asset in member.debts:
                get, put = partial(_debt, asset), partial(_set_debt, asset)
                words = "An Asset that is owed a favour gives no more help."
                yield self._number(f"Debt for {asset}", get, put, MOST_DEBT, words)
        for asset in member.estranged:
            change = partial(_drop, "estranged", asset)
            yield undo(f"Regain {asset}", change, "It was lost when a favour was refused.")
        for loan in member.loans:
            change = partial(_drop, "loans", loan)
            yield undo(f"Return {loan}", change, "It is borrowed until the Episode ends.")
        for proxy in (of for of in member.wounds if of != BODY):
            yield undo(f"Mend {proxy}", partial(_mend, proxy), "Clear this Proxy's Damage.")
        if used := ", ".join(counted_subjects(member)):
            yield undo("Renew limited uses", lambda m: setattr(m, "uses", {}), f"Used: {used}.")
        yield self._plain_number("Kills", "kills", MOST_KILLS, "The enemies that it has beaten.")

    def _life(self, member: PartyMember) -> Item:
        def kill(party: Party, how: str) -> None:
            party.member(self.key).death = how

        about = self._about("A dead pilot stays in the file, and takes no further part.")
        if member.death:
            revive = partial(self._change, lambda m: setattr(m, "death", ""))
            return Item("Bring back to life", revive, final=True, detail=about)
        ask = self.asks_text("Mark as dead", f"How did {member.name} die?", "", kill, MAX_LINE)
        return Item("Mark as dead", ask, detail=about)

    def _reseat(self, party: Party, seat: str) -> None:
        party.reseat(party.member(self.key), seat)

    def _remove(self) -> None:
        self.file.change(lambda party: party.remove(party.member(self.key)))
        self.game.back()


def _wounds(layer: int, member: PartyMember) -> int:
    return member.layers()[layer]


def _set_wounds(layer: int, member: PartyMember, damage: int) -> None:
    member.wounds.setdefault(BODY, member.layers())[layer] = damage


def _debt(asset: str, member: PartyMember) -> int:
    return member.debts.get(asset, 0)


def _set_debt(asset: str, member: PartyMember, debt: int) -> None:
    member.debts[asset] = debt


def _drop(attribute: str, name: str, member: PartyMember) -> None:
    setattr(member, attribute, [each for each in getattr(member, attribute) if each != name])


def _mend(proxy: str, member: PartyMember) -> None:
    member.wounds.pop(proxy, None)
