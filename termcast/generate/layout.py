"""Places the rooms. They grow as a tree, region by region, and loops and windows join them."""

from collections.abc import Iterator
from itertools import combinations, cycle, product
from typing import NamedTuple

from termcast.generate import passages
from termcast.generate.cells import Cell, distance, opposite, step
from termcast.generate.draft import DoesNotFitError, Gate, LevelDraft
from termcast.generate.entrances import ENTRANCES
from termcast.generate.passages import PassageEnd, Rows
from termcast.generate.room import Opening, Room
from termcast.generate.room_designs import BOSS_ROOMS, DESIGNS, build_room

_TRIES, _CHOICES = 80, 8
_LOWEST, _HIGHEST = 0, 200  # of a room's floor
_LINKS = (  # a passage's length and its rise
    *((2, 0), (2, 0), (3, 0), (5, 0)),
    *((3, 50), (4, 50), (5, 100), (6, 100)),
    *((4, 100), (4, 150)),  # too steep for stairs
)
_NEAR = 30  # cells between the centres of rooms that might be joined
_MOST_WINDOWS = 3


class _Placement(NamedTuple):
    """A place where a new room fits, and the passage that would lead to it."""

    start: PassageEnd
    entry: Opening  # of the new room, before it is moved
    length: int
    offset: Cell
    rise: int


def lay_out(draft: LevelDraft) -> None:
    """Place every room and passage. Raises DoesNotFitError."""
    name = draft.run.deal(list(ENTRANCES), draft.depth.number)
    entrance = build_room(draft, name, ENTRANCES[name])
    draft.add_room(entrance.moved((0, 0), draft.dice.pick((0, 50, 100))))
    kinds = _room_kinds(draft)
    for region, count in enumerate(_region_sizes(draft)):
        for _ in range(count):
            kind = kinds.pop(0)
            _attach_room(draft, build_room(draft, kind, DESIGNS[kind]), region, is_last=not kinds)
        if not _add_loop(draft, region) and region == 0:
            raise DoesNotFitError
    _add_loop(draft, 0)
    _add_windows(draft)


def steps_from(start: Room) -> dict[Room, int]:
    """Count the passages from `start` to each room, by a breadth-first search."""
    steps = {start: 0}
    for room in (queue := [start]):  # it grows as it is read
        for other in room.neighbours:
            if other not in steps:
                steps[other] = steps[room] + 1
                queue.append(other)
    return steps


def _room_kinds(draft: LevelDraft) -> list[str]:
    """Choose the kind of every room after the first. The landmark comes early, to be a hub."""
    deck = cycle(draft.dice.shuffled(draft.theme.rooms.split()))
    kinds = [next(deck) for _ in range(draft.depth.rooms - 2)]
    kinds.insert(draft.dice.between(0, 2), draft.dice.pick(draft.theme.landmarks.split()))
    return [*kinds[:-1], draft.dice.pick(BOSS_ROOMS)] if draft.boss else kinds


def _region_sizes(draft: LevelDraft) -> list[int]:
    """Share the rooms among the regions. The first gets enough for a loop."""
    sizes = [4] + [1] * draft.depth.gates
    for spare in range(draft.depth.rooms - 1 - sum(sizes)):
        sizes[1 + spare // 2 % draft.depth.gates] += 1
    return sizes


def _attach_room(draft: LevelDraft, room: Room, region: int, is_last: bool) -> None:
    """Join a room to the level, as near the others as it fits, since that makes for loops."""
    dice = draft.dice
    entrance, *others = draft.rooms
    hosts = [each for each in others if each.region == region]
    is_gated = region > 0 and not hosts
    if is_gated:
        hosts = [each for each in others if each.region == region - 1]
    elif is_last:
        hosts = hosts[-1:]
    door = "D" if is_gated or dice.chance(35) else ""
    if len(others) < len(entrance.exits):
        middle = entrance.exits[len(others)]
        starts = [[PassageEnd(entrance, o) for o in entrance.openings[3] if o.middle == middle]]
    else:
        width = 3 if door or dice.chance(50) else 2
        starts = [[PassageEnd(host, o) for o in host.openings[width]] for host in hosts]
    placements = _placements(draft, room, [each for each in starts if each])
    if not placements:
        raise DoesNotFitError
    if later_exits := entrance.exits[len(others) + 1 :]:  # leave space for the fork's other arm
        placement = max(placements, key=lambda each: distance(each.offset, later_exits[0]))
    else:
        placement = min(placements, key=lambda each: _remoteness(draft, each, region))

    room = room.moved(placement.offset, placement.rise)
    opening = placement.start.opening
    cells = tuple(step(cell, placement.offset) for cell in placement.entry.cells)
    entry = Opening(cells, placement.entry.heading, placement.entry.floor + placement.rise)
    room.region = region
    draft.add_room(room)
    rows = [opening.row(count + 1) for count in range(placement.length)]
    passages.connect(draft, rows, placement.start, PassageEnd(room, entry), door)
    if is_gated:
        draft.gates.append(Gate(step(opening.middle, opening.heading), placement.start.room))


def _placements(draft: LevelDraft, room: Room, starts: list[list[PassageEnd]]) -> list[_Placement]:
    """Find a few places where the room fits. `starts` lists each possible host's openings."""
    dice = draft.dice
    placements: list[_Placement] = []
    length, climb = dice.pick(_LINKS)
    for _ in range(_TRIES if starts else 0):
        if len(placements) == _CHOICES:
            break
        host, opening = _pick_central(draft, dice.pick(starts))
        fitting = room.openings[len(opening.cells)]
        entries = [PassageEnd(room, o) for o in fitting if o.heading == opposite(opening.heading)]
        if not entries:
            continue
        entry = _pick_central(draft, entries).opening
        offset = step(opening.row(length + 1)[0], entry.cells[-1], -1)
        rise = opening.floor + dice.pick((climb, -climb)) - entry.floor
        cells = (step(cell, offset) for cell in (*room.border, *room.zones))
        if (
            _LOWEST <= rise <= _HIGHEST
            and not any(cell in draft.zones or cell in draft.walls for cell in cells)
            and draft.can_dig((cell for n in range(length) for cell in opening.row(n + 1)), opening)
            and not any(
                step(c, entry.heading, n + 1) in room.zones
                for c in entry.cells
                for n in range(length)
            )
        ):
            placements.append(_Placement(PassageEnd(host, opening), entry, length, offset, rise))
    return placements


def _remoteness(draft: LevelDraft, placement: _Placement, region: int) -> int:
    """Measure how far a placement is from a room to loop with, or else from all rooms."""
    gaps = {room: distance(placement.offset, room.centre) for room in draft.rooms}
    partners = (
        room
        for room in draft.rooms[1:]
        if room.region == region and room is not placement.start.room
    )
    return min((gaps[room] for room in partners), default=sum(gaps.values()))


def _pick_central(draft: LevelDraft, ends: list[PassageEnd]) -> PassageEnd:
    """Pick an opening, more likely in the middle of a wall than at its end."""
    pair = draft.dice.pick(ends), draft.dice.pick(ends)
    return min(pair, key=lambda end: distance(end.opening.middle, end.room.centre))


def _add_loop(draft: LevelDraft, region: int) -> bool:
    """Join two rooms of one region, so that no gate is bypassed. Return whether it could."""
    rooms = [room for room in draft.rooms if room.region == region]
    pairs = draft.dice.shuffled(combinations(rooms, 2))
    for one, other in sorted(pairs, key=lambda pair: -steps_from(pair[0])[pair[1]]):
        if other in one.neighbours or draft.rooms[0] is one:
            continue
        for rows, start, end in _routes(draft, one, other):
            if passages.can_climb(rows, end.opening.floor - start.opening.floor):
                passages.connect(draft, rows, start, end)
                return True
    return False


def _add_windows(draft: LevelDraft) -> None:
    """Cut windows between rooms. The first has none, so that nothing shoots a new arrival."""
    count = 0
    for one, other in draft.dice.shuffled(combinations(draft.rooms[1:], 2)):
        if count == _MOST_WINDOWS or other is draft.rooms[-1]:
            continue
        for rows, start, end in _routes(draft, one, other, longest=3):
            is_straight = start.opening.heading == opposite(end.opening.heading)
            if is_straight and abs(start.opening.floor - end.opening.floor) <= 50:
                passages.add_window(draft, rows, start, end)
                count += 1
                break


def _routes(
    draft: LevelDraft, one: Room, other: Room, longest: int = 16
) -> Iterator[tuple[Rows, PassageEnd, PassageEnd]]:
    """Yield the passages, two cells wide, that can be dug between two rooms, shortest first."""
    if distance(one.centre, other.centre) > _NEAR:
        return
    pairs = product(_openings_towards(one, other), _openings_towards(other, one))
    lengths = ((distance(start.middle, end.middle), start, end) for start, end in pairs)
    for _, start, end in sorted(each for each in lengths if each[0] <= longest + 2):
        rows = passages.route(start, end)
        if rows and draft.can_dig((cell for row in rows for cell in row), start, end):
            yield rows, PassageEnd(one, start), PassageEnd(other, end)


def _openings_towards(room: Room, other: Room) -> list[Opening]:
    return [
        opening
        for opening in room.openings[2]
        if distance(opening.row(1)[0], other.centre) < distance(opening.cells[0], other.centre)
    ]
