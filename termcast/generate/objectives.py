"""Places what there is to do: the exit, keys, switches, ambushes and secrets."""

from termcast.generate import passages
from termcast.generate.cells import Cell, around, distance, step
from termcast.generate.draft import LAMPS, Closet, DoesNotFitError, Gate, LevelDraft
from termcast.generate.layout import steps_from
from termcast.generate.passages import PassageEnd
from termcast.generate.room import Opening, Room

_KEYS = {"k": "gold", "v": "silver", "r": "red"}  # each opens the door of its capital
_SWITCH = "switch"
_MOST_KEYS = 2  # a player has only nine slots


def place_objectives(draft: LevelDraft) -> None:
    """Place the exit and all that lies on the way to it. Raises DoesNotFitError."""
    _place_exit(draft)
    locks = draft.dice.shuffled([*draft.dice.shuffled(_KEYS)[:_MOST_KEYS], _SWITCH])
    for gate, lock in zip(draft.gates, locks, strict=False):
        _lock_gate(draft, gate, lock)
    for gun, depth in draft.run.guns.items():
        if depth == draft.depth.number:
            _place_new_gun(draft, gun)
    _hide_secrets(draft)


def _lock_gate(draft: LevelDraft, gate: Gate, lock: str) -> None:
    """Make a gate need a switch or a key, and guard that with a monster or perhaps an ambush."""
    room = _room_for_key(draft, gate)
    if lock == _SWITCH:
        _fit_switch(draft, gate, room)
    else:
        draft.things[gate.cell] = lock.upper()
        is_in_view = room in draft.rooms[0].neighbours
        if not (draft.carried_keys or is_in_view) and draft.dice.chance(40):
            draft.carried_keys.append((room, lock))
            return
        draft.things[room.focus] = lock
    if not (draft.hints or draft.boss or draft.carried_keys):
        key = _KEYS.get(lock)
        draft.hints.append(f"Find the {key} key." if key else "A switch opens the brass door.")
    if draft.dice.chance(50 + 10 * draft.depth.number):
        _set_ambush(draft, room, _KEYS.get(lock, "gate"), is_tripped=lock != _SWITCH)


def _place_new_gun(draft: LevelDraft, gun: str) -> None:
    """Put a new gun on show in an early room, with an ambush to try it on."""
    taken = [room for room, _ in draft.carried_keys]
    room = next(r for r in draft.rooms[2:] if r.focus not in draft.things and r not in taken)
    draft.things[room.focus] = gun
    _set_ambush(draft, room, "gun", is_tripped=True)


def _place_exit(draft: LevelDraft) -> None:
    """Put the elevator at the back of a bright alcove, far from the way in."""
    room = draft.rooms[-1]
    for opening in _far_openings(room, 3):
        lever = step(opening.middle, opening.heading, 2)
        if draft.can_dig([*opening.row(1), *opening.row(2)], opening):
            zone = passages.threshold(draft, PassageEnd(room, opening), False)
            zone = zone._replace(part="exit", floor_texture="lift.png", light=100)
            draft.dig(dict.fromkeys([*opening.row(1), lever], zone), room.wall_set)
            draft.things[lever] = "X"
            draft.keep_clear(opening)
            return
    raise DoesNotFitError


def _room_for_key(draft: LevelDraft, gate: Gate) -> Room:
    """Choose a room before the gate, and so far off that the gate is often found first."""
    from_gate, from_start = steps_from(gate.room), steps_from(draft.rooms[0])
    rooms = [room for room in draft.rooms[1:] if room.region == gate.room.region]
    return max(
        rooms, key=lambda room: (room is not gate.room, from_gate[room] + 2 * from_start[room])
    )


def _fit_switch(draft: LevelDraft, gate: Gate, room: Room) -> None:
    """Make the gate wait for a switch, set between two lamps."""
    for opening in _far_openings(room, 3):
        left, cell, right = opening.row(1)
        if draft.can_dig([left, cell, right], opening):
            draft.dig(
                {cell: passages.threshold(draft, PassageEnd(room, opening), True)}, room.wall_set
            )
            draft.walls[left] = draft.walls[right] = LAMPS[room.wall_set]
            draft.things[cell] = "!"
            draft.things[gate.cell] = "A"
            draft.declarations["!"] = "!_SENDS gate"
            draft.declarations["A"] = (
                "A_TYPE DOOR\nA_SPRITE assets/walls/door_brass.png\nA_AWAITS gate"
            )
            draft.keep_clear(opening)
            return
    raise DoesNotFitError


def _set_ambush(draft: LevelDraft, room: Room, signal: str, is_tripped: bool) -> None:
    """Dig monster closets round a room, behind walls that sink on a signal."""
    wanted = len(draft.closets) + 2
    for opening in draft.dice.shuffled(room.openings[2]):
        inside = [*opening.row(2), *opening.row(3)]
        is_fair = (
            distance(opening.middle, room.focus) > 3 and opening.middle not in draft.kept_clear
        )
        if (
            len(draft.closets) < wanted
            and is_fair
            and draft.can_dig(opening.row(1) + inside, opening)
        ):
            zone = passages.threshold(draft, PassageEnd(room, opening), False)
            wall = passages.threshold(draft, PassageEnd(room, opening), True)._replace(
                place="Ambushes"
            )
            wall = wall._replace(
                part="wall", floor=wall.ceiling, travel=opening.floor - wall.ceiling, awaits=signal
            )
            draft.dig(
                dict.fromkeys(opening.row(1), wall) | dict.fromkeys(inside, zone), room.wall_set
            )
            draft.closets.append(Closet(inside, signal))
            draft.keep_clear(opening)
    if is_tripped and any(closet.signal == signal for closet in draft.closets):
        _lay_tripwire(draft, room, signal)


def _lay_tripwire(draft: LevelDraft, room: Room, signal: str) -> None:
    """Make the floor round a prize send the signal, as that is taken from the next cell."""
    for cell in (room.focus, *around(room.focus)):
        if cell in room.zones and room.zones[cell].is_safe_ground and cell not in room.pillars:
            draft.zones[cell] = room.zones[cell]._replace(part="tripwire", sends=signal)


def _hide_secrets(draft: LevelDraft) -> None:
    """Dig secret rooms. Only the theme's usual wall has a cracked likeness to hide one."""
    for room in draft.dice.shuffled(room for room in draft.rooms if room.wall_set == 0):
        for opening in draft.dice.shuffled(room.openings[3]):
            if len(draft.secrets) < draft.depth.secrets and _dig_secret(draft, room, opening):
                break
    if not draft.secrets:
        raise DoesNotFitError


def _dig_secret(draft: LevelDraft, room: Room, opening: Opening) -> bool:
    """Dig a secret room behind an opening, and return whether it fitted."""
    door = step(opening.middle, opening.heading)
    inside: list[Cell] = [*opening.row(2), *opening.row(3)]
    if opening.middle in draft.kept_clear or not draft.can_dig(opening.row(1) + inside, opening):
        return False
    doorway = passages.threshold(draft, PassageEnd(room, opening), True)
    zone = doorway._replace(
        place="Secrets", part="cache", floor_texture=draft.theme.inlay, light=100
    )
    draft.dig({door: doorway} | dict.fromkeys(inside, zone), room.wall_set)
    draft.things[door] = "?"
    draft.declarations["?"] = (
        f"?_TYPE DOOR\n?_SECRET TRUE\n?_SPRITE assets/walls/{draft.theme.cracked}"
    )
    draft.secrets.append(inside)
    draft.keep_clear(opening)
    return True


def _far_openings(room: Room, width: int) -> list[Opening]:
    """Sort a room's openings, with those far from the way in and central in a wall first."""
    entry = room.doorways[0].middle

    def worth(opening: Opening) -> int:
        return distance(opening.middle, entry) - 2 * distance(opening.middle, room.centre)

    return sorted(room.openings[width], key=worth, reverse=True)
