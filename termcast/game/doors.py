"""Doors that slide, lock, and close by themselves."""

from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.entities import Door
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.symbol_types import DoorType

SLIDE_TICKS = 26


def kind_of(world: World, cell: int) -> DoorType:
    kind = world.level.kind_at(cell)
    assert isinstance(kind, DoorType)
    return kind


def reveals_secret(world: World, event: Event) -> bool:
    """Is this event the opening of a secret door?"""
    opens = event.kind is EventKind.DOOR_OPEN
    return opens and kind_of(world, world.level.collision.index(event.x, event.y)).secret


def missing_key(world: World, who: Character, cell: int) -> str | None:
    """Give the symbol of the key that this door needs and this character lacks, if any."""
    key = kind_of(world, cell).key
    return None if cell in world.doors or key in who.inventory else key


def is_open(world: World, cell: int) -> bool:
    return not world.terrain.solid[cell]


def operate(world: World, who: Character, cell: int) -> None:
    """Open or close a door for a character, or tell them that it is locked."""
    door = world.doors.get(cell)
    if kind_of(world, cell).awaits:
        if door is None:
            world.events.append(Event(EventKind.LOCKED, who.x, who.y, who.number))
    elif key := missing_key(world, who, cell):
        world.events.append(Event(EventKind.LOCKED, who.x, who.y, who.number, item=key))
    elif door is None or not door.opening:
        open_door(world, cell, who.number)
    elif is_open(world, cell) and who.ai is None:  # monsters would shut doors on each other
        _close(world, cell, who.number)


def open_door(world: World, cell: int, who: int | None) -> None:
    """Start a door opening, and unlock it for good."""
    door = world.doors.setdefault(cell, Door())
    door.opening = True
    door.open_for = 0
    world.pathfinder.unlock(cell)
    _announce(world, EventKind.DOOR_OPEN, cell, who)


def slide(world: World) -> None:
    """Move every door by one tick, and start to close those whose time is up."""
    for cell, door in world.doors.items():
        if door.slid != (SLIDE_TICKS if door.opening else 0):
            door.slid += 1 if door.opening else -1
            set_terrain(world, cell)
        elif door.opening and (kind := kind_of(world, cell)).auto_close_delay and not kind.awaits:
            door.open_for += 1
            if door.open_for >= ticks_in(kind.auto_close_delay):
                _close(world, cell, None)


def set_terrain(world: World, cell: int) -> None:
    """Make a door's cell stop bodies and sight, or not, by how far it has slid."""
    door = world.doors[cell]
    world.terrain.solid[cell] = not (door.opening and door.slid == SLIDE_TICKS)
    world.terrain.opaque[cell] = 2 * door.slid < SLIDE_TICKS


def _close(world: World, cell: int, who: int | None) -> None:
    if not world.bodies.in_cell(cell):
        world.doors[cell].opening = False
        set_terrain(world, cell)  # at once, so that nobody steps in
        _announce(world, EventKind.DOOR_CLOSE, cell, who)


def _announce(world: World, what: EventKind, cell: int, who: int | None) -> None:
    kind = kind_of(world, cell)
    sound = kind.open_sound if what is EventKind.DOOR_OPEN else kind.close_sound
    world.events.append(Event(what, *world.level.collision.centre(cell), who, sound=sound))
