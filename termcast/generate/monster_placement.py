"""Places the monsters: packs in the rooms, marksmen on the ledges, ambushers and bosses."""

from termcast.generate.cells import HEADINGS, Cell, ahead_by, around, distance, line_between
from termcast.generate.decor import has_room_for_prop
from termcast.generate.draft import RELICS, DoesNotFitError, LevelDraft
from termcast.generate.monster_kinds import MONSTERS, Boss
from termcast.generate.room import Room

_SPARE_SYMBOLS = 'YFI:]"`$=^~+&([_'  # the legend has no use for them, though the props may have
_EVERYWHERE = "GL"  # the kinds that wind up, and so keep a player moving in any theme
_BREATHING_SPACE = 4  # cells from a doorway
_BOSS_THREAT = 40  # health for each point
_FURY = "[fury]_TYPE RELIC\n[fury]_NAME Fury\n[fury]_SPRITE assets/relics/mask\n[fury]_POWER {}"


def place_monsters(draft: LevelDraft) -> None:
    """Place every monster. The later a room comes, the more of the level's threat it gets."""
    entrance, *rooms = draft.rooms
    shares = [(60 + len(room.zones)) * (len(rooms) + n) for n, room in enumerate(rooms)]
    for room, key in draft.carried_keys:
        _place_key_carrier(draft, room, key)
    _fill_closets(draft)
    if draft.depth.number > 1 and draft.dice.chance(35):
        _place_sleepers(draft, entrance)
    threat = draft.depth.threat - draft.threat // 2
    if draft.boss:
        _place_boss(draft, rooms[-1], draft.boss)
        shares[-1] //= 4
        threat = threat * 3 // 4
    for room, share in zip(rooms, shares, strict=True):
        _fill_room(draft, room, max(3, threat * share // sum(shares)))
    if draft.depth.fury:
        _enrage(draft)


def _kinds_here(draft: LevelDraft) -> list[str]:
    """List the monsters that suit this level. Deep down, some stray in from other themes."""
    depth = draft.depth.number
    symbols = draft.theme.monsters + _EVERYWHERE + "CJB" * (depth >= 8)
    return [symbol for symbol in symbols if MONSTERS[symbol].first_depth <= depth]


def _promoted(draft: LevelDraft, kind: str) -> str:
    """Return the kind or else its stronger kind, which grows likelier with each depth."""
    if stronger := MONSTERS[kind].stronger:
        depths = draft.depth.number - MONSTERS[stronger].first_depth
        if depths >= 0 and draft.dice.chance(40 + 12 * depths):
            return stronger
    return kind


def _fill_room(draft: LevelDraft, room: Room, threat: int) -> None:
    """Put monsters in a room until their threat adds up to `threat`."""
    dice = draft.dice
    kinds = _kinds_here(draft)
    pack = [dice.pick(_EVERYWHERE), dice.pick(kinds), dice.pick(kinds)]
    pack += [dice.pick(_EVERYWHERE)] * (draft.depth.number > 1)
    marksmen = [kind for kind in kinds if MONSTERS[kind].shoots]
    places = _standing_places(draft, room)
    perches = dice.shuffled(cell for cell in room.perches if cell in places)
    for cell in perches[: 1 + threat // 20]:
        threat -= _place(draft, cell, _promoted(draft, dice.pick(marksmen)))
    for cell in places:
        if threat > 1 and cell not in draft.things:
            choices = [_promoted(draft, kind) for kind in pack]
            affordable = [kind for kind in choices if MONSTERS[kind].threat <= threat + 3]
            threat -= _place(draft, cell, dice.pick(affordable or ["Z"]))
            if draft.depth.number > 1 and dice.chance(8):
                _place_barrel(draft, room, cell)


def _standing_places(draft: LevelDraft, room: Room) -> list[Cell]:
    """List the cells for monsters, shuffled. None is near a doorway, or in view of a relic."""
    lookouts = [cell for cell, symbol in draft.rooms[0].things.items() if symbol in "NESW" + RELICS]
    return draft.dice.shuffled(
        cell
        for cell in draft.free_cells(room)
        if cell != room.focus
        and all(distance(cell, door.middle) >= _BREATHING_SPACE for door in room.doorways)
        and not any(_is_open_between(draft, cell, other) for other in lookouts)
    )


def _is_open_between(draft: LevelDraft, start: Cell, end: Cell) -> bool:
    """Is the line between two cells free of walls and doors?"""
    return all(c in draft.zones and draft.things.get(c) != "D" for c in line_between(start, end))


def _place(draft: LevelDraft, cell: Cell, kind: str, *keys: str) -> int:
    """Put a monster in a cell, and return its threat. `keys` set it apart from its kind."""
    draft.things[cell] = symbol = _symbol_for(draft, kind, keys)
    draft.monsters.append(symbol)
    draft.threat += MONSTERS[kind].threat
    return MONSTERS[kind].threat


def _symbol_for(draft: LevelDraft, kind: str, keys: tuple[str, ...]) -> str:
    """Return a grid symbol for such a monster, declared if need be. Raises DoesNotFitError."""
    if len(kind) == 1 and not keys:
        return kind
    for symbol in _SPARE_SYMBOLS:
        lines = "\n".join(f"{symbol}_{key}" for key in (f"LIKE {kind}", *keys))
        if draft.declarations.setdefault(symbol, lines) == lines:
            return symbol
    raise DoesNotFitError


def _place_barrel(draft: LevelDraft, room: Room, monster: Cell) -> None:
    """Put an explosive barrel near a monster, for the player to make use of."""
    for near in around(monster):
        cell = 2 * near[0] - monster[0], 2 * near[1] - monster[1]
        if (
            cell in room.zones
            and room.zones[cell].part != "stack"
            and has_room_for_prop(draft, room, cell)
        ):
            draft.things[cell] = "%"
            return


def _fill_closets(draft: LevelDraft) -> None:
    """Put ambushers in the closets, each waiting for its closet's signal."""
    kinds = [kind for kind in _kinds_here(draft) if MONSTERS[kind].threat < 7]
    for signal in dict.fromkeys(closet.signal for closet in draft.closets):
        kind = _promoted(draft, draft.dice.pick(kinds))
        closets = [closet.cells for closet in draft.closets if closet.signal == signal]
        cells = [cells[n] for n in range(3) for cells in closets]
        for cell in cells[: draft.depth.ambush_size * 4 // max(4, MONSTERS[kind].threat + 2)]:
            _place(draft, cell, kind, f"AWAITS {signal}")


def _place_key_carrier(draft: LevelDraft, room: Room, key: str) -> None:
    """Give a key to a monster of a stronger kind, which may be met here before its time."""
    stronger = [MONSTERS[kind].stronger for kind in draft.theme.monsters + _EVERYWHERE]
    kinds = [k for k in stronger if k and MONSTERS[k].first_depth <= draft.depth.number + 1]
    kind = draft.dice.pick(kinds or ["[ghoul]"])
    _place(draft, room.focus, kind, f"DROP {key}")
    draft.hints.append(f"A {kind.strip('[]')} carries a key.")


def _place_sleepers(draft: LevelDraft, entrance: Room) -> None:
    """Stand some monsters behind the relics, stock still until one is taken."""
    start = next(cell for cell, symbol in entrance.things.items() if symbol in "NESW")
    relics = [cell for cell, symbol in entrance.things.items() if symbol in RELICS]
    facing = "NESW".index(entrance.things[start])
    heading = HEADINGS[facing]
    beyond = min(ahead_by(start, heading, cell) for cell in relics)
    cells = [
        cell
        for cell in draft.dice.shuffled(draft.free_cells(entrance))
        if entrance.insets[cell] > 0 and cell not in draft.kept_clear
        if ahead_by(start, heading, cell) > beyond
        and all(distance(cell, each) > 1 for each in relics)
    ]
    kind = _promoted(draft, draft.dice.pick("ZH"))
    for cell in cells[: draft.depth.ambush_size]:
        _place(draft, cell, kind, "AWAITS relic", f"FACING {'SWNE'[facing]}")
    if cells:
        draft.declarations["relics"] = "\n".join(f"{symbol}_SENDS relic" for symbol in RELICS)
        draft.hints.append("The relics are guarded.")


def _place_boss(draft: LevelDraft, room: Room, boss: Boss) -> None:
    """Place a boss, and make the elevator wait for its death."""
    health = min(200 + 250 * draft.depth.number, 8000)
    lines = [f"{phase}_MAX_HEALTH {health // len(boss.phases)}" for phase in boss.phases]
    lines += [f"{boss.phases[-1]}_SENDS boss", "X_AWAITS boss"]
    draft.declarations["boss"] = "\n".join(lines)
    draft.things[room.focus] = boss.phases[0]
    draft.monsters += boss.phases
    draft.threat += health // _BOSS_THREAT
    draft.hints.append(f"The way down is shut while the {boss.name} lives.")


def _enrage(draft: LevelDraft) -> None:
    """Give every monster a relic that makes it hit harder."""
    holders = (f"{symbol}_8_INVENTORY [fury]" for symbol in dict.fromkeys(draft.monsters))
    draft.declarations["[fury]"] = "\n".join([_FURY.format(draft.depth.fury), *holders])
    draft.hints.append(f"Monsters here hit {draft.depth.fury}% harder.")
