"""Who stands where: packs in the rooms, marksmen on the ledges, ambushers and bosses."""

from typing import NamedTuple

from termcast.generate.decor import can_block
from termcast.generate.depths import BOSS_EVERY
from termcast.generate.geometry import Cell, around, distance
from termcast.generate.room import Room
from termcast.generate.site import Site


class Breed(NamedTuple):
    threat: int
    health: int  # as the legend has it
    first_depth: int
    shoots: bool = False


BREEDS = {
    "Z": Breed(threat=2, health=60, first_depth=1),
    "H": Breed(threat=2, health=30, first_depth=1),
    "G": Breed(threat=3, health=50, first_depth=1, shoots=True),
    "C": Breed(threat=4, health=70, first_depth=2, shoots=True),
    "O": Breed(threat=2, health=20, first_depth=2),
    "J": Breed(threat=4, health=70, first_depth=3),
    "B": Breed(threat=7, health=260, first_depth=4),
}

_AMBUSHERS = "YFI"  # a symbol for each signal
_BREATHING_SPACE = 4  # cells from a doorway
_KING = """\
Q_MAX_HEALTH {health}
Q_DROP h
Q_SENDS boss"""
_KEEPER = """\
Q_MAX_HEALTH {half}
Q_SCORE 2500
Q_DROP h
Q_HIT_SOUND assets/sounds/keeper_hit.wav
Q_DEATH_SOUND assets/sounds/keeper_death.wav
M_LIKE Q
M_NAME Keeper
{calm}
M_BECOMES P
P_LIKE Q
P_NAME Keeper in wrath
{wrath}
P_SPEED 2.8
P_SENDS boss"""
_ANIMATIONS = {"SPRITE": "idle", "WALKING": "walk", "USING": "use", "HIT": "hit", "DEATH": "death"}


def garrison(site: Site) -> None:
    """The first room is empty, and the rest grow harder from there on."""
    rooms = site.rooms[1:]
    if site.depth.has_boss:
        _enthrone(site, rooms[-1])
    shares = [(60 + len(room.zones)) * (len(rooms) + n) for n, room in enumerate(rooms)]
    if site.depth.has_boss:
        shares[-1] //= 4
    for room, share in zip(rooms, shares, strict=True):
        _fill(site, room, max(2, site.depth.threat * share // sum(shares)))
    _fill_closets(site)


def boss_health(site: Site) -> int:
    return min(500 + 80 * site.depth.number, 4000) if site.depth.has_boss else 0


def _roster(site: Site) -> list[str]:
    """Deep down, monsters stray in from other places."""
    depth = site.depth.number
    symbols = site.theme.monsters + "CJB" * min(depth // 8, 2)
    return [symbol for symbol in symbols if BREEDS[symbol].first_depth <= depth]


def _fill(site: Site, room: Room, threat: int) -> None:
    dice, roster = site.dice, _roster(site)
    pack = [dice.pick(roster) for _ in range(2 + site.depth.number // 6 % 3)]
    marksmen = [symbol for symbol in roster if BREEDS[symbol].shoots]
    posts = _posts(site, room)
    perches = dice.shuffled(cell for cell in room.perches if cell in posts)
    for cell in perches[: 1 + threat // 10] if marksmen else ():
        threat -= _post(site, cell, dice.pick(marksmen))
    for cell in posts:
        if threat > 1 and cell not in site.things:
            affordable = [symbol for symbol in pack if BREEDS[symbol].threat <= threat + 1]
            threat -= _post(site, cell, dice.pick(affordable or ["Z"]))
            if site.depth.number > 1 and dice.chance(12):
                _leave_powder(site, room, cell)


def _posts(site: Site, room: Room) -> list[Cell]:
    """None is so near a doorway that it would be on top of whoever comes in."""
    return site.dice.shuffled(
        cell
        for cell in site.vacancies(room)
        if cell != room.focus
        and all(distance(cell, door.middle) >= _BREATHING_SPACE for door in room.doorways)
    )


def _post(site: Site, cell: Cell, symbol: str) -> int:
    site.things[cell] = symbol
    site.monsters.append(symbol)
    return BREEDS[symbol].threat


def _leave_powder(site: Site, room: Room, monster: Cell) -> None:
    """A barrel that explodes, for the player to make use of."""
    for near in around(monster):
        cell = 2 * near[0] - monster[0], 2 * near[1] - monster[1]
        if cell in room.zones and room.zones[cell].part != "stack" and can_block(site, room, cell):
            site.things[cell] = "%"
            return


def _fill_closets(site: Site) -> None:
    signals = dict.fromkeys(closet.signal for closet in site.closets)
    for signal, symbol in zip(signals, _AMBUSHERS, strict=False):
        breed = site.dice.pick([each for each in _roster(site) if BREEDS[each].threat < 7])
        site.declared[symbol] = f"{symbol}_LIKE {breed}\n{symbol}_AWAITS {signal}"
        closets = [closet.cells for closet in site.closets if closet.signal == signal]
        cells = [cells[n] for n in range(3) for cells in closets][: site.depth.ambush_size]
        site.things |= dict.fromkeys(cells, symbol)
        site.monsters += breed * len(cells)


def _enthrone(site: Site, room: Room) -> None:
    """The king and the keeper take turns. The elevator waits for their death."""
    health = boss_health(site)
    if site.depth.number // BOSS_EVERY % 2:
        symbol, name, lines = "Q", "Hollow King", _KING.format(health=health)
    else:
        calm, wrath = _looks("M", "keeper"), _looks("P", "keeper_wrath")
        symbol, name, lines = (
            "M",
            "Keeper",
            _KEEPER.format(half=health // 2, calm=calm, wrath=wrath),
        )
    site.things[room.focus], site.declared[symbol] = symbol, f"{lines}\nX_AWAITS boss"
    site.hint = f"The way down is shut while the {name} lives."


def _looks(symbol: str, folder: str) -> str:
    lines = [f"{symbol}_{key} assets/sprites/{folder}/{name}" for key, name in _ANIMATIONS.items()]
    return "\n".join(lines)
