"""Signals: each is sent once, and sets off whatever awaits it."""

import numpy as np

from termcast.game import doors
from termcast.game.ai import senses
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.grid import where
from termcast.level.symbol_types import CharacterType, DoorType, ItemType, RelicType


def send(world: World, name: str, by: Character) -> None:
    """Send a signal, if it is new: open its doors, move its floors and wake its monsters."""
    if not name or name in world.signals:
        return
    world.signals.append(name)
    world.events.append(Event(EventKind.SIGNAL, by.x, by.y, by.number, item=name))
    level = world.level
    gates = (s for s, t in level.legend.items() if isinstance(t, DoorType) and t.awaits == name)
    for cell in np.flatnonzero(np.pad(where(level.cells, gates) & ~level.sealed, 1)).tolist():
        doors.open_door(world, cell, None)
    for platform, floor in world.floors.items():
        if floor.zone.awaits == name:
            world.pathfinder.commit(platform)
    for who in world.monsters:
        if who.kind.awaits == name and not who.dead:
            _ambush(world, who)


def send_for_events(world: World) -> None:
    """Send the signals of the items taken and the monsters killed in this tick."""
    for event in list(world.events):
        if event.who is None:
            continue
        who = world.characters[event.who]
        if event.kind is EventKind.PICKUP and event.item and who.is_player:
            for item in _settled_by(world, world.items[event.item]):
                send(world, item.sends, who)
        elif event.kind in (EventKind.DEATH, EventKind.CHANGE) and not who.is_player:
            symbol = event.item if event.kind is EventKind.CHANGE else who.symbol
            name = getattr(world.level.legend[symbol or ""], "sends", "")
            if name and all(other.dead or other.symbol != symbol for other in world.monsters):
                send(world, name, who)


def send_for_absentees(world: World) -> None:
    """Send each signal whose only senders are left out at this difficulty."""
    level = world.level
    absent = {
        symbol: kind.sends
        for symbol, kind in level.legend.items()
        if isinstance(kind, CharacterType | ItemType)
        and kind.sends
        and not world.rules.includes(kind)
    }
    if not absent:
        return
    in_grid = map(chr, np.unique(level.cells).tolist())
    placed = [symbol for symbol in in_grid if hasattr(level.legend.get(symbol), "sends")]
    senders = [level.legend[symbol] for symbol in placed if symbol not in absent]
    zones = [sector.zone for sector in level.sectors.all] if level.sectors else []
    to_come = {getattr(sender, "sends", "") for sender in [*senders, *zones]}
    for symbol, name in absent.items():
        if symbol in placed and name not in to_come:
            send(world, name, world.player)


def _settled_by(world: World, taken: ItemType) -> list[ItemType]:
    """List an item, with the relics that taking it rules out: nothing may await those for ever."""
    if not isinstance(taken, RelicType):
        return [taken]
    return [
        i for i in world.items.values() if isinstance(i, RelicType) and i.choice == taken.choice
    ]


def _ambush(world: World, who: Character) -> None:
    living = (player for player in world.players if not player.dead)
    prey = min(living, key=lambda p: gap_squared(who.x, who.y, p.x, p.y), default=None)
    if prey:
        senses.notice(world, who, prey)
