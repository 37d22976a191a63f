"""Places the monsters: packs in the rooms, marksmen on the ledges, ambushers and bosses."""

from typing import NamedTuple

from termcast.generate.decor import can_block
from termcast.generate.depths import BOSS_EVERY
from termcast.generate.draft import LevelDraft
from termcast.generate.geometry import Cell, around, distance
from termcast.generate.room import Room


class MonsterKind(NamedTuple):
    threat: int
    health: int  # as the legend has it
    first_depth: int
    shoots: bool = False


MONSTERS = {
    "Z": MonsterKind(threat=2, health=60, first_depth=1),
    "H": MonsterKind(threat=2, health=30, first_depth=1),
    "G": MonsterKind(threat=3, health=50, first_depth=1, shoots=True),
    "C": MonsterKind(threat=4, health=70, first_depth=2, shoots=True),
    "O": MonsterKind(threat=2, health=20, first_depth=2),
    "J": MonsterKind(threat=4, health=70, first_depth=3),
    "B": MonsterKind(threat=7, health=260, first_depth=4),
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


def place_monsters(draft: LevelDraft) -> None:
    """Share the level's threat among the rooms: none for the first, and most for the last."""
    rooms = draft.rooms[1:]
    if draft.depth.has_boss:
        _place_boss(draft, rooms[-1])
    shares = [(60 + len(room.zones)) * (len(rooms) + n) for n, room in enumerate(rooms)]
    if draft.depth.has_boss:
        shares[-1] //= 4
    for room, share in zip(rooms, shares, strict=True):
        _fill_room(draft, room, max(2, draft.depth.threat * share // sum(shares)))
    _fill_closets(draft)


def boss_health(draft: LevelDraft) -> int:
    return min(500 + 80 * draft.depth.number, 4000) if draft.depth.has_boss else 0


def _kinds_here(draft: LevelDraft) -> list[str]:
    """List the monsters that suit this level. Deep down, some stray in from other themes."""
    depth = draft.depth.number
    symbols = draft.theme.monsters + "CJB" * min(depth // 8, 2)
    return [symbol for symbol in symbols if MONSTERS[symbol].first_depth <= depth]


def _fill_room(draft: LevelDraft, room: Room, threat: int) -> None:
    """Put monsters in a room until their threat adds up to `threat`."""
    dice = draft.dice
    kinds = _kinds_here(draft)
    pack = [dice.pick(kinds) for _ in range(2 + draft.depth.number // 6 % 3)]
    marksmen = [symbol for symbol in kinds if MONSTERS[symbol].shoots]
    places = _standing_places(draft, room)
    perches = dice.shuffled(cell for cell in room.perches if cell in places)
    for cell in perches[: 1 + threat // 10] if marksmen else ():
        threat -= _place(draft, cell, dice.pick(marksmen))
    for cell in places:
        if threat > 1 and cell not in draft.things:
            affordable = [symbol for symbol in pack if MONSTERS[symbol].threat <= threat + 1]
            threat -= _place(draft, cell, dice.pick(affordable or ["Z"]))
            if draft.depth.number > 1 and dice.chance(12):
                _place_barrel(draft, room, cell)


def _standing_places(draft: LevelDraft, room: Room) -> list[Cell]:
    """List the cells for monsters, shuffled. None is close to a doorway."""
    return draft.dice.shuffled(
        cell
        for cell in draft.free_cells(room)
        if cell != room.focus
        and all(distance(cell, door.middle) >= _BREATHING_SPACE for door in room.doorways)
    )


def _place(draft: LevelDraft, cell: Cell, symbol: str) -> int:
    """Put a monster in a cell, and return its threat."""
    draft.things[cell] = symbol
    draft.monsters.append(symbol)
    return MONSTERS[symbol].threat


def _place_barrel(draft: LevelDraft, room: Room, monster: Cell) -> None:
    """Put an explosive barrel near a monster, for the player to make use of."""
    for near in around(monster):
        cell = 2 * near[0] - monster[0], 2 * near[1] - monster[1]
        if cell in room.zones and room.zones[cell].part != "stack" and can_block(draft, room, cell):
            draft.things[cell] = "%"
            return


def _fill_closets(draft: LevelDraft) -> None:
    """Put ambushers in the closets, each waiting for its closet's signal."""
    signals = dict.fromkeys(closet.signal for closet in draft.closets)
    for signal, symbol in zip(signals, _AMBUSHERS, strict=False):
        kind = draft.dice.pick([each for each in _kinds_here(draft) if MONSTERS[each].threat < 7])
        draft.declarations[symbol] = f"{symbol}_LIKE {kind}\n{symbol}_AWAITS {signal}"
        closets = [closet.cells for closet in draft.closets if closet.signal == signal]
        cells = [cells[n] for n in range(3) for cells in closets][: draft.depth.ambush_size]
        draft.things |= dict.fromkeys(cells, symbol)
        draft.monsters += kind * len(cells)


def _place_boss(draft: LevelDraft, room: Room) -> None:
    """Place the king or the keeper, by turns, and make the elevator wait for its death."""
    health = boss_health(draft)
    if draft.depth.number // BOSS_EVERY % 2:
        symbol, name, lines = "Q", "Hollow King", _KING.format(health=health)
    else:
        calm, wrath = _sprite_lines("M", "keeper"), _sprite_lines("P", "keeper_wrath")
        symbol, name, lines = (
            "M",
            "Keeper",
            _KEEPER.format(half=health // 2, calm=calm, wrath=wrath),
        )
    draft.things[room.focus] = symbol
    draft.declarations[symbol] = f"{lines}\nX_AWAITS boss"
    draft.hint = f"The way down is shut while the {name} lives."


def _sprite_lines(symbol: str, folder: str) -> str:
    lines = [f"{symbol}_{key} assets/sprites/{folder}/{name}" for key, name in _ANIMATIONS.items()]
    return "\n".join(lines)
