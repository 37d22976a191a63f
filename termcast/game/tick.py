"""One sixtieth of a second: every character acts, and then whatever moves by itself does."""

from collections.abc import Mapping

from termcast.game import (
    blasts,
    cheats,
    dodges,
    doors,
    exploration,
    floors,
    inventory,
    knockback,
    projectiles,
    relic_triggers,
    signals,
    spawning,
    weapons,
)
from termcast.game.ai import behaviour
from termcast.game.aiming import fixture_ahead
from termcast.game.angles import FULL_TURN
from termcast.game.character import Character
from termcast.game.command import IDLE, Command
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.symbol_types import DoorType, ElevatorType, SwitchType


def tick(world: World, commands: Mapping[Character, Command]) -> list[Event]:
    """Advance the world by one tick, and give its events. Whoever has no command follows its AI."""
    world.ticks += 1
    world.events = []
    if world.ticks == 1:
        signals.send_for_absentees(world)
    given = {}
    for player, command in commands.items():
        cheats.apply(world, player, command.cheat)
        given[world.body_of(player)] = command
    for who in world.characters:
        if who.dead:
            spawning.respawn_if_due(world, who)
        elif who in given:
            _act(world, who, given[who])
        elif who.ai and not (world.is_peaceful or (who.kind.awaits and world.lies_in_wait(who))):
            _act(world, who, behaviour.command_of(world, who, who.ai))
        else:
            _act(world, who, IDLE)
    projectiles.fly(world)
    blasts.burn_fuses(world)
    relic_triggers.react(world)
    doors.slide(world)
    floors.act(world)
    signals.send_for_events(world)
    if world.ticks % exploration.EVERY_TICKS == 0:
        for player in commands:
            exploration.explore(world, player)
    return world.events


def _act(world: World, who: Character, command: Command) -> None:
    if who.knockback:
        knockback.slide(world, who, who.knockback)
    if who.attack:
        weapons.advance_attack(world, who, who.attack)
        command = IDLE
    if command is not IDLE:  # most monsters are idle most of the time
        _obey(world, who, command)
    who.last_command = command
    if who.is_player or who.cheating or who.kind.drop_items:
        inventory.pick_up(world, who)
    if who.is_player or who.last_hit > world.ticks - behaviour.MEMORY:
        inventory.auto_use(world, who)


def _obey(world: World, who: Character, command: Command) -> None:
    who.angle = (who.angle + command.turn) % FULL_TURN
    if command.forward or command.strafe:
        _walk(world, who, command)
    inventory.choose_slot(who, command, world.ticks)
    if command.use:
        weapons.use_held(world, who)
    if command.interact and not who.last_command.interact:
        _interact(world, who)
    if command.drop:
        inventory.drop_held(world, who)


def _walk(world: World, who: Character, command: Command) -> None:
    is_rested = world.ticks - who.dodged_at >= dodges.REST_TICKS
    if is_rested and dodges.starts_dodge(command, who.last_command):
        who.dodged_at = world.ticks
        world.events.append(Event(EventKind.DODGE, who.x, who.y, who.number))
    if who.is_slowed(world.ticks):
        command = command._replace(speed=command.speed // 2)
    world.bodies.walk(who, command)


def _interact(world: World, who: Character) -> None:
    """Work the door, elevator, switch or lift that a character faces."""
    cell = fixture_ahead(world, who)
    if cell is None:
        return
    kind = world.level.kind_at(cell)
    is_person = who.is_player and who.ai is None
    if isinstance(kind, DoorType) and cell != world.level.collision.index(who.x, who.y):
        doors.operate(world, who, cell)
    elif isinstance(kind, ElevatorType):
        if kind.awaits and kind.awaits not in world.signals:
            world.events.append(Event(EventKind.LOCKED, who.x, who.y, who.number))
        elif is_person and not (world.is_peaceful or world.exit):
            world.exit = kind
            world.events.append(Event(EventKind.EXIT, who.x, who.y, who.number))
    elif isinstance(kind, SwitchType):
        if (is_person or who.cheating) and kind.sends not in world.signals:
            world.events.append(Event(EventKind.SWITCH, who.x, who.y, who.number))
            signals.send(world, kind.sends, who)
    else:
        floors.call(world, who, cell)
