"""What there is to do: the start and the exit, gates and what opens them, ambushes and secrets."""

from termcast.generate import passages
from termcast.generate.geometry import HEADINGS, Cell, around, distance, step
from termcast.generate.layout import steps_from
from termcast.generate.passages import End
from termcast.generate.room import Mouth, Room
from termcast.generate.site import LAMPS, Closet, Gate, NoRoomError, Site

_KEYS = {"k": "gold", "v": "silver", "r": "red"}  # each opens the door of its capital
_SWITCH = "switch"
_MOST_KEYS = 2  # a player has only nine slots


def set_quest(site: Site) -> None:
    """Raises NoRoomError."""
    _place_start(site)
    _place_exit(site)
    locks = site.dice.shuffled([*site.dice.shuffled(_KEYS)[:_MOST_KEYS], _SWITCH])
    for gate, lock in zip(site.gates, locks, strict=False):
        room = _hiding_place(site, gate)
        signal = (
            _fit_switch(site, gate, room) if lock == _SWITCH else _fit_lock(site, gate, room, lock)
        )
        if site.dice.chance(50 + 10 * site.depth.number):
            _set_ambush(site, room, signal, is_tripped=lock != _SWITCH)
    _hide_caches(site)
    key = _KEYS.get(locks[0])
    site.hint = f"Find the {key} key." if key else "A switch opens the brass door."


def _place_start(site: Site) -> None:
    """Facing the first door, from across the room."""
    room = site.rooms[0]
    door = room.doorways[0]
    line = [
        cell for back in range(5) if (cell := step(door.middle, door.heading, -back)) in room.zones
    ]
    site.things[line[-1]] = "NESW"[HEADINGS.index(door.heading)]
    site.kept_clear.update(line)


def _place_exit(site: Site) -> None:
    """At the back of a bright alcove, far from the way in."""
    room = site.rooms[-1]
    for mouth in _far_mouths(room, 3):
        lever = step(mouth.middle, mouth.heading, 2)
        if site.can_dig([*mouth.row(1), *mouth.row(2)], mouth):
            zone = passages.threshold(site, End(room, mouth), False)
            zone = zone._replace(part="exit", f="lift.png", light=100)
            site.dig(dict.fromkeys([*mouth.row(1), lever], zone), room.masonry)
            site.things[lever] = "X"
            site.keep_clear(mouth)
            return
    raise NoRoomError


def _hiding_place(site: Site, gate: Gate) -> Room:
    """In the gate's ward, and so far from the start that the gate is often found first."""
    from_gate, from_start = steps_from(gate.room), steps_from(site.rooms[0])
    rooms = [room for room in site.rooms[1:] if room.ward == gate.room.ward]
    return max(
        rooms, key=lambda room: (room is not gate.room, from_gate[room] + 2 * from_start[room])
    )


def _fit_lock(site: Site, gate: Gate, room: Room, key: str) -> str:
    """Returns a name for any signal that goes with it."""
    site.things[gate.cell], site.things[room.focus] = key.upper(), key
    return _KEYS[key]


def _fit_switch(site: Site, gate: Gate, room: Room) -> str:
    """Between two lamps, so that it is seen."""
    for mouth in _far_mouths(room, 3):
        left, cell, right = mouth.row(1)
        if site.can_dig([left, cell, right], mouth):
            site.dig({cell: passages.threshold(site, End(room, mouth), True)}, room.masonry)
            site.walls[left] = site.walls[right] = LAMPS[room.masonry]
            site.things[cell], site.things[gate.cell] = "!", "A"
            site.declared["!"] = "!_SENDS gate"
            site.declared["A"] = "A_TYPE DOOR\nA_SPRITE assets/walls/door_brass.png\nA_AWAITS gate"
            site.keep_clear(mouth)
            return "gate"
    raise NoRoomError


def _set_ambush(site: Site, room: Room, signal: str, is_tripped: bool) -> None:
    """Walls sink, and there are monsters behind them."""
    wanted = len(site.closets) + 2
    for mouth in site.dice.shuffled(room.mouths[2]):
        inside = [*mouth.row(2), *mouth.row(3)]
        is_fair = distance(mouth.middle, room.focus) > 3 and mouth.middle not in site.kept_clear
        if len(site.closets) < wanted and is_fair and site.can_dig(mouth.row(1) + inside, mouth):
            zone = passages.threshold(site, End(room, mouth), False)
            wall = passages.threshold(site, End(room, mouth), True)._replace(place="Ambushes")
            wall = wall._replace(
                part="wall", floor=wall.ceiling, travel=mouth.floor - wall.ceiling, awaits=signal
            )
            site.dig(dict.fromkeys(mouth.row(1), wall) | dict.fromkeys(inside, zone), room.masonry)
            site.closets.append(Closet(inside, signal))
            site.keep_clear(mouth)
    if is_tripped and any(closet.signal == signal for closet in site.closets):
        _lay_tripwire(site, room, signal)


def _lay_tripwire(site: Site, room: Room, signal: str) -> None:
    """All round the prize, since that can be taken from the next cell."""
    for cell in (room.focus, *around(room.focus)):
        if cell in room.zones and room.zones[cell].is_firm and cell not in room.piers:
            site.hollow[cell] = room.zones[cell]._replace(part="tripwire", sends=signal)


def _hide_caches(site: Site) -> None:
    """Only the theme's usual wall has a cracked likeness."""
    for room in site.dice.shuffled(room for room in site.rooms if room.masonry == 0):
        for mouth in site.dice.shuffled(room.mouths[3]):
            if len(site.caches) < site.depth.secrets and _dig_cache(site, room, mouth):
                break
    if not site.caches:
        raise NoRoomError


def _dig_cache(site: Site, room: Room, mouth: Mouth) -> bool:
    door = step(mouth.middle, mouth.heading)
    inside: list[Cell] = [*mouth.row(2), *mouth.row(3)]
    if mouth.middle in site.kept_clear or not site.can_dig(mouth.row(1) + inside, mouth):
        return False
    doorway = passages.threshold(site, End(room, mouth), True)
    zone = doorway._replace(place="Secrets", part="cache", f=site.theme.inlay, light=100)
    site.dig({door: doorway} | dict.fromkeys(inside, zone), room.masonry)
    site.things[door] = "?"
    site.declared["?"] = f"?_TYPE DOOR\n?_SECRET TRUE\n?_SPRITE assets/walls/{site.theme.cracked}"
    site.caches.append(inside)
    site.keep_clear(mouth)
    return True


def _far_mouths(room: Room, width: int) -> list[Mouth]:
    """From the best: far from the way in, and in the middle of a wall."""
    entry = room.doorways[0].middle

    def worth(mouth: Mouth) -> int:
        return distance(mouth.middle, entry) - 2 * distance(mouth.middle, room.centre)

    return sorted(room.mouths[width], key=worth, reverse=True)
