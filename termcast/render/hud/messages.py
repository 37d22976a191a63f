"""Tells a player of events in words and arrows, since there may be no sound."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from termcast.arrays import Mask
from termcast.game import doors
from termcast.game.angles import bearing
from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.flood_fill import label_regions
from termcast.level.model import Level
from termcast.level.symbol_types import CharacterType, CollectibleType, RelicType
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.signal_effects import set_off_by
from termcast.render.hud.status_bar import item_name
from termcast.text import wrap

_HIT_ARROW_TICKS = ticks_in(0.7)
_MOST_MESSAGES = 4


_wrapped = lru_cache(maxsize=256)(wrap)


class _Message(NamedTuple):
    text: str
    ink: int
    until: int


class Messages:
    """One player's recent messages and hits. It has its own clock, which runs on between levels."""

    def __init__(self, key_for: Callable[[str], str]) -> None:
        self._key_for = key_for
        self._now = 0
        self._messages: deque[_Message] = deque(maxlen=_MOST_MESSAGES)
        self._hits: deque[tuple[int, int]] = deque(maxlen=3)  # from which angle, until when

    def say(self, text: str, ink: int = theme.TEXT, seconds: float = 2.5) -> None:
        kept = [old for old in self._messages if old.text != text and old.until > self._now]
        self._messages.clear()
        self._messages += [*kept, _Message(text, ink, self._now + ticks_in(seconds))]

    def observe(self, world: World, me: Character, events: list[Event]) -> None:
        """Note what this tick's events mean to the player. Call it once a tick."""
        self._now += 1
        for event in events:
            if event.kind in (EventKind.HIT, EventKind.DEATH):
                self._note_hit(world, me, event)
            elif event.kind is EventKind.BLOCK and event.by == me.number:
                self.say("Its shield is up. Strike just after it swings, or use a blast")
            elif event.kind is EventKind.SIGNAL and event.item:
                if text := _what_it_sets_off(world.level, event.item):
                    key = "" if _begins_a_phase(world.level, event.item) else self._key_for("map")
                    self.say(f"{text}: {key} shows where" if key else text, theme.GOLD, seconds=4)
            elif event.who == me.number and (
                text := _about_me(world, event, self._key_for("drop"))
            ):
                self.say(text)

    def hit_angles(self, me: Character) -> list[int]:
        """List the angles, from straight ahead, that recent hits came from."""
        return [angle - me.angle for angle, until in self._hits if until > self._now]

    def draw_messages(self, frame: Frame, top: int, bottom: int) -> None:
        lines = [
            (line, ink)
            for text, ink, until in self._messages
            if until > self._now
            for line in _wrapped(text, frame.size.columns - 2)
        ]
        for row, (line, ink) in enumerate(lines[-max(1, bottom - top) :], top):
            frame.write(0, row, f" {line} ", ink, theme.PAPER)

    def _note_hit(self, world: World, me: Character, event: Event) -> None:
        assert event.who is not None
        victim = world.characters[event.who]
        attacker = None if event.by is None else world.characters[event.by]
        if victim is me and attacker is None:
            self.say("This floor hurts!", theme.RED, seconds=1)
        elif victim is me and attacker and attacker is not me:
            angle = bearing(attacker.x - me.x, attacker.y - me.y)
            self._hits.append((angle, self._now + _HIT_ARROW_TICKS))
        if event.kind is not EventKind.DEATH:
            return
        killer = (
            "The floor" if attacker is None else "A blast" if attacker is victim else attacker.name
        )
        if victim is me:
            self.say(f"{killer} killed you", theme.RED)
        elif victim.is_player:
            self.say(f"{killer} killed {victim.name}", theme.RED, seconds=4)


def _what_it_sets_off(level: Level, signal: str) -> str:
    """Name everything that a signal opens or moves. An ambush gives no warning."""
    effects = set_off_by(level, signal)
    parts = [
        _counted(effects.exits, "the way out is open", "the ways out are open"),
        _counted(effects.doors, "a door opens", "{} doors open"),
        _counted(effects.floors, "a floor begins to move", "{} floors begin to move"),
    ]
    return " and ".join(filter(None, parts)).capitalize()


def _counted(cells: Mask, one: str, many: str) -> str:
    """Choose the words for so many things. Cells that touch are one thing."""
    count = len(label_regions(cells)[1])
    return many.format(count) if count > 1 else one if count else ""


def _begins_a_phase(level: Level, signal: str) -> bool:
    """Is it sent by a monster that fights on in another form? That is no time to read a map."""
    return any(
        isinstance(kind, CharacterType) and kind.sends == signal and kind.becomes
        for kind in level.legend.values()
    )


def _about_me(world: World, event: Event, drop_key: str) -> str:
    """Put an event of the player's own into words, or give "" if it needs none."""
    name = item_name(world, event.item) if event.item in world.items else ""
    if doors.reveals_secret(world, event):
        return "A secret passage!"
    if event.kind in (EventKind.PICKUP, EventKind.USE) and event.item:
        item = world.items[event.item]
        if isinstance(item, RelicType):
            return f"{name}. {item.description}"
        if isinstance(item, CollectibleType) and (item.auto_use or event.kind is EventKind.USE):
            gifts = ("health", "ammo", "armour", "score")
            return ", ".join(
                f"+{getattr(item, gift)} {gift}" for gift in gifts if getattr(item, gift)
            )
    advice = f": {drop_key} drops what you hold" if drop_key else ""
    return {
        EventKind.PICKUP: f"Picked up: {name}",
        EventKind.DROP: f"Dropped: {name}",
        EventKind.NO_ROOM: f"No room for the {name}{advice}",
        EventKind.NO_AMMO: f"Not enough ammo for the {name}",
        EventKind.LOCKED: f"You need the {name}" if name else "Something else must be done first",
    }.get(event.kind, "")
