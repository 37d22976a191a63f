"""Sets off the relics that wait for something to happen, such as a kill or a dodge."""

from collections.abc import Iterator

from termcast.game import blasts, relics
from termcast.game.character import Character
from termcast.game.events import Event, EventKind
from termcast.game.inventory import MAX_AMMO, MAX_ARMOUR
from termcast.game.world import World
from termcast.level.relic import Relic

_Trigger = tuple[str, Character, Character]  # its name, whose relics answer, and on whom


def react(world: World) -> None:
    """Answer this tick's events. Only kills follow on from a relic's blast, so every chain ends."""
    own_events = len(world.events)
    for index, event in enumerate(world.events):  # the list grows as it is read
        for trigger, holder, subject in _triggers_in(world, event):
            if holder.relics and not holder.dead and (index < own_events or trigger == "KILL"):
                for relic in relics.active(world, holder):
                    if relic.trigger == trigger:
                        _set_off(world, relic, holder, subject)


def _triggers_in(world: World, event: Event) -> Iterator[_Trigger]:
    if event.who is None:
        return
    who = world.characters[event.who]
    if event.kind is EventKind.DODGE:
        yield "DODGE", who, who
    if event.by in (None, event.who):
        return
    by = world.characters[event.by]
    if event.kind is EventKind.EVADE:
        yield "EVADE", who, by
    elif event.kind in (EventKind.HIT, EventKind.CHANGE, EventKind.DEATH):
        yield "HIT", by, who
        yield ("KILL", by, who) if event.kind is EventKind.DEATH else ("HURT", who, who)


def _set_off(world: World, relic: Relic, holder: Character, subject: Character) -> None:
    if holder.dead:  # of a blast that an earlier relic provoked
        return
    holder.health = _changed(holder.health, relic.health, 1, holder.kind.max_health)
    holder.ammo = _changed(holder.ammo, relic.ammo, 0, MAX_AMMO)
    holder.armour = _changed(holder.armour, relic.armour, 0, MAX_ARMOUR)
    if relic.blast:
        victims = [other for other in world.vulnerable_to(holder) if other is not holder]
        blasts.explode(world, subject.eye, relic.blast, relic.blast_damage, holder, victims)
        blasts.raise_dust(world, subject, relic.blast)


def _changed(amount: int, change: int, least: int, most: int) -> int:
    return max(least, min(amount + change, max(amount, most)))
