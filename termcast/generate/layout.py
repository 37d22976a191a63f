"""Where the rooms go. They grow as a tree, ward by ward, and then loops and windows join them."""

from collections.abc import Iterator
from itertools import combinations, cycle, product
from typing import NamedTuple

from termcast.generate import passages
from termcast.generate.designs import BOSS_ROOMS, build_room
from termcast.generate.geometry import Cell, distance, opposite, step
from termcast.generate.passages import End, Rows
from termcast.generate.room import Mouth, Room
from termcast.generate.site import Gate, NoRoomError, Site

_TRIES, _CHOICES = 80, 8
_LOWEST, _HIGHEST = 0, 200  # of a room's floor
_LINKS = (  # a passage's length and its rise
    *((2, 0), (2, 0), (3, 0), (5, 0)),
    *((3, 50), (4, 50), (5, 100), (6, 100)),
    *((4, 100), (4, 150)),  # too steep for stairs
)
_NEAR = 30  # cells between the centres of rooms that might be joined
_MOST_WINDOWS = 3


class _Berth(NamedTuple):
    """A place for a new room."""

    start: End
    entry: Mouth  # of the new room, before it is moved
    length: int
    offset: Cell
    rise: int


def lay_out(site: Site) -> None:
    """Raises NoRoomError."""
    site.add_room(build_room(site, "porch"))
    kinds = _kinds(site)
    for ward, count in enumerate(_ward_sizes(site)):
        for _ in range(count):
            _grow(site, build_room(site, kinds.pop(0)), ward, is_last=not kinds)
        if not _add_loop(site, ward) and ward == 0:
            raise NoRoomError
    _add_loop(site, 0)
    _add_windows(site)


def steps_from(start: Room) -> dict[Room, int]:
    """A breadth-first search, from room to room."""
    steps = {start: 0}
    for room in (queue := [start]):  # it grows as it is read
        for other in room.neighbours:
            if other not in steps:
                steps[other] = steps[room] + 1
                queue.append(other)
    return steps


def _kinds(site: Site) -> list[str]:
    """Of every room after the first. The landmark comes early, to be a hub."""
    deck = cycle(site.dice.shuffled(site.theme.rooms.split()))
    kinds = [next(deck) for _ in range(site.depth.rooms - 2)]
    kinds.insert(site.dice.between(0, 2), site.dice.pick(site.theme.landmarks.split()))
    return [*kinds[:-1], site.dice.pick(BOSS_ROOMS)] if site.depth.has_boss else kinds


def _ward_sizes(site: Site) -> list[int]:
    """The first has enough rooms for a loop, and each of the others at least one."""
    sizes = [4] + [1] * site.depth.gates
    for spare in range(site.depth.rooms - 1 - sum(sizes)):
        sizes[1 + spare // 2 % site.depth.gates] += 1
    return sizes


def _grow(site: Site, room: Room, ward: int, is_last: bool) -> None:
    """Of a few berths it takes the one nearest the rest, since close rooms make for loops."""
    dice = site.dice
    hosts = [each for each in site.rooms if each.ward == ward]
    is_gated, is_first = not hosts, len(site.rooms) == 1
    hosts = hosts or [each for each in site.rooms if each.ward == ward - 1]
    if is_last and not is_gated:
        hosts = hosts[-1:]
    elif not is_first:
        hosts = [each for each in hosts if each is not site.rooms[0]]
    door = "D" if is_gated or is_first or dice.chance(35) else ""
    berths = _berths(site, room, hosts, 3 if door or dice.chance(50) else 2)
    if not berths:
        raise NoRoomError
    berth = min(berths, key=lambda each: _remoteness(site, each, ward))

    room, (_, mouth) = room.moved(berth.offset, berth.rise), berth.start
    cells = tuple(step(cell, berth.offset) for cell in berth.entry.cells)
    entry = Mouth(cells, berth.entry.heading, berth.entry.floor + berth.rise)
    room.ward = ward
    site.add_room(room)
    rows = [mouth.row(count + 1) for count in range(berth.length)]
    passages.connect(site, rows, berth.start, End(room, entry), door)
    if is_gated:
        site.gates.append(Gate(step(mouth.middle, mouth.heading), berth.start.room))


def _berths(site: Site, room: Room, hosts: list[Room], width: int) -> list[_Berth]:
    dice, berths = site.dice, list[_Berth]()
    length, climb = dice.pick(_LINKS)
    for _ in range(_TRIES):
        host = dice.pick(hosts)
        if not host.mouths[width] or len(berths) == _CHOICES:
            continue
        mouth = _central(site, host, host.mouths[width])
        entries = [each for each in room.mouths[width] if each.heading == opposite(mouth.heading)]
        if not entries:
            continue
        entry = _central(site, room, entries)
        offset = step(mouth.row(length + 1)[0], entry.cells[-1], -1)
        rise = mouth.floor + dice.pick((climb, -climb)) - entry.floor
        cells = (step(cell, offset) for cell in (*room.border, *room.zones))
        if (
            _LOWEST <= rise <= _HIGHEST
            and not any(cell in site.hollow or cell in site.walls for cell in cells)
            and site.can_dig((cell for n in range(length) for cell in mouth.row(n + 1)), mouth)
            and not any(
                step(c, entry.heading, n + 1) in room.zones
                for c in entry.cells
                for n in range(length)
            )
        ):
            berths.append(_Berth(End(host, mouth), entry, length, offset, rise))
    return berths


def _remoteness(site: Site, berth: _Berth, ward: int) -> int:
    """From the nearest room that it might make a loop with, or else from all the rooms."""
    gaps = {room: distance(berth.offset, room.centre) for room in site.rooms}
    partners = (
        room for room in site.rooms[1:] if room.ward == ward and room is not berth.start.room
    )
    return min((gaps[room] for room in partners), default=sum(gaps.values()))


def _central(site: Site, room: Room, mouths: list[Mouth]) -> Mouth:
    """More likely in the middle of a wall than at its end."""
    pair = site.dice.pick(mouths), site.dice.pick(mouths)
    return min(pair, key=lambda mouth: distance(mouth.middle, room.centre))


def _add_loop(site: Site, ward: int) -> bool:
    """Between two rooms of one ward, so that it leads round no gate."""
    rooms = [room for room in site.rooms if room.ward == ward]
    pairs = site.dice.shuffled(combinations(rooms, 2))
    for one, other in sorted(pairs, key=lambda pair: -steps_from(pair[0])[pair[1]]):
        if other in one.neighbours or site.rooms[0] is one:
            continue
        for rows, start, end in _routes(site, one, other):
            if passages.can_climb(rows, end.mouth.floor - start.mouth.floor):
                passages.connect(site, rows, start, end)
                return True
    return False


def _add_windows(site: Site) -> None:
    """The first room has none, so that nothing shoots at a player who has only just come."""
    count = 0
    for one, other in site.dice.shuffled(combinations(site.rooms[1:], 2)):
        if count == _MOST_WINDOWS or other is site.rooms[-1]:
            continue
        for rows, start, end in _routes(site, one, other, longest=3):
            is_straight = start.mouth.heading == opposite(end.mouth.heading)
            if is_straight and abs(start.mouth.floor - end.mouth.floor) <= 50:
                passages.glaze(site, rows, start, end)
                count += 1
                break


def _routes(
    site: Site, one: Room, other: Room, longest: int = 16
) -> Iterator[tuple[Rows, End, End]]:
    """Those that can be dug, two cells wide, from the shortest."""
    if distance(one.centre, other.centre) > _NEAR:
        return
    pairs = product(_facing(one, other), _facing(other, one))
    lengths = ((distance(start.middle, end.middle), start, end) for start, end in pairs)
    for _, start, end in sorted(each for each in lengths if each[0] <= longest + 2):
        rows = passages.route(start, end)
        if rows and site.can_dig((cell for row in rows for cell in row), start, end):
            yield rows, End(one, start), End(other, end)


def _facing(room: Room, other: Room) -> list[Mouth]:
    return [
        mouth
        for mouth in room.mouths[2]
        if distance(mouth.row(1)[0], other.centre) < distance(mouth.cells[0], other.centre)
    ]
