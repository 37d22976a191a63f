"""Tips: each single-press key at the moment that it would help, and why a key did nothing."""

from collections import Counter, deque
from typing import NamedTuple

from termcast.game.aiming import fixture_ahead
from termcast.game.angles import DEGREE, bearing, turn_between
from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.collision_grid import DOOR_EAST_WEST, DOOR_NORTH_SOUTH
from termcast.level.symbol_types import ElevatorType, SwitchType
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.input.held_keys import TURNS


class _Tip(NamedTuple):
    phrases: dict[str, str]  # by action
    uses_to_learn: int
    most_showings: int
    rest_ticks: int  # between showings


_FACE = _Tip({"face-enemy": "face your attacker"}, 3, 1000, 0)
_SNAP = _Tip(
    {"snap-left": "45° left", "snap-right": "45° right", "turn-about": "turn about"},
    2,
    3,
    ticks_in(20),
)
_WALK = _Tip({"keep-walking": "keep walking while you turn", "back": "stop"}, 1, 3, ticks_in(20))
_TIPS = {"face": _FACE, "snap": _SNAP, "walk": _WALK}

_SHOWN_TICKS = ticks_in(3.5)
_OFF_AIM = 15 * DEGREE
_SLOW_TURN_PRESSES = 4
_SLOW_TURN_TICKS = ticks_in(2)  # within which so many presses show that turning is a struggle
_NEARLY_IN_REACH = 5  # cells
_CUT_OFF_TICKS = ticks_in(0.5)  # a turn this soon after a walking key has cut its repeats off


class Tips:
    """Chooses the line of advice that is shown below the crosshair."""

    def __init__(self, keymap: Keymap) -> None:
        self.text = ""  # to show now
        self._keymap = keymap
        self._now = 0  # in ticks
        self._until = 0  # when the text goes
        self._walked_at: int | None = None
        self._turned_at: deque[int] = deque(maxlen=_SLOW_TURN_PRESSES)
        self._uses = Counter[str]()
        self._showings = Counter[str]()
        self._due_at = dict.fromkeys(_TIPS, 0)

    def pressed(self, action: str | None, releases: bool) -> None:
        """Note a key press. `releases` says whether the terminal reports key releases."""
        for name, tip in _TIPS.items():
            if action in tip.phrases and action != "back":
                self._uses[name] += 1
                self._until = 0
        if releases:  # then walking and turning are no trouble
            return
        if action == "forward":
            self._walked_at = self._now
        elif action in TURNS and not self.text:
            self._turned_at.append(self._now)
            if self._walked_at is not None and self._now - self._walked_at < _CUT_OFF_TICKS:
                self._show("walk")
            elif len(self._turned_at) == _SLOW_TURN_PRESSES and (
                self._now - self._turned_at[0] < _SLOW_TURN_TICKS
            ):
                self._show("snap")

    def say(self, text: str) -> None:
        """Show a short answer to a key."""
        self.text = text
        self._until = self._now + _SHOWN_TICKS // 3

    def observe(self, world: World, me: Character, events: list[Event]) -> None:
        """Show any tip that this tick calls for. Call it once a tick."""
        self._now += 1
        if self._now >= self._until or me.dead:
            self.text = ""
        if not me.dead and (reason := _why_nothing_happened(world, me, events)):
            self.say(reason)
        for event in events:
            if event.kind is EventKind.HIT and event.who == me.number and event.by is not None:
                attacker = world.characters[event.by]
                off = turn_between(me.angle, bearing(attacker.x - me.x, attacker.y - me.y))
                if abs(off) > _OFF_AIM:
                    self._show("face")

    def _show(self, name: str) -> None:
        tip = _TIPS[name]
        keys = [self._keymap.name_of(action) for action in tip.phrases]
        is_learnt = (
            self._uses[name] >= tip.uses_to_learn or self._showings[name] >= tip.most_showings
        )
        if is_learnt or self._now < self._due_at[name] or not keys[0]:
            return
        phrases = zip(keys, tip.phrases.values(), strict=True)
        self.text = "   ".join(f"{key}: {phrase}" for key, phrase in phrases if key)
        self._until = self._now + _SHOWN_TICKS
        self._due_at[name] = self._now + tip.rest_ticks
        self._showings[name] += 1


def _why_nothing_happened(world: World, me: Character, events: list[Event]) -> str:
    """Explain a press of `use` or `interact` that could have no effect, if there was one."""
    command = me.last_command
    if command.use and not me.held and not any(event.who == me.number for event in events):
        if any(me.inventory):
            return "This slot is empty: choose another"
        return "Your hands are empty: walk over a weapon to pick it up"
    if command.interact and fixture_ahead(world, me) is None:
        _, cell = world.terrain.trace(me.eye, (*me.dir, 0), _NEARLY_IN_REACH)
        if cell < 0:
            return ""
        is_door = world.level.collision.cells[cell] in (DOOR_EAST_WEST, DOOR_NORTH_SOUTH)
        if is_door or isinstance(world.level.kind_at(cell), ElevatorType | SwitchType):
            return "Out of reach: step closer"
    return ""
