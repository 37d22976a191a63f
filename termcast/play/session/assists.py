"""Spreads a quick turn over several ticks, and changes weapon without being asked.

All of it becomes ordinary Commands. The rules know nothing of it, so recordings replay.
"""

from termcast.game.ai import senses
from termcast.game.angles import HALF_TURN, QUARTER_TURN, bearing, turn_between
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import Command, ticks_in
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType

_ANGLES = {
    "snap-left": -QUARTER_TURN // 2,
    "snap-right": QUARTER_TURN // 2,
    "turn-about": HALF_TURN,
}
_TURN_A_TICK = HALF_TURN // 8  # quick, but with enough frames to see which way one went
_GRUDGE_TICKS = ticks_in(3)  # for which an attacker comes first even if it is out of sight
_LONG_RANGE = 8  # cells; any weapon that reaches this far is ranked by its damage alone


class QuickTurns:
    """Spreads a turn that one key asked for over a few ticks."""

    def __init__(self) -> None:
        self.stop()

    def stop(self) -> None:
        self._owed = 0
        self._enemy: Character | None = None

    def start(self, action: str, world: World, me: Character) -> bool:
        """Begin the turn that an action names. False if there is no enemy to face."""
        if action in _ANGLES:
            owed = self._owed + _ANGLES[action]
            self._owed = max(-2 * HALF_TURN, min(2 * HALF_TURN, owed))
            self._enemy = None
            return True
        self._owed = 0
        self._enemy = _enemy_to_face(world, me)
        return self._enemy is not None

    def apply(self, command: Command, me: Character) -> Command:
        """Add this tick's share of the turn to a command. Call it once a tick."""
        if enemy := self._enemy:  # which may be moving, so aim afresh
            self._owed = turn_between(me.angle, bearing(enemy.x - me.x, enemy.y - me.y))
            command = command._replace(turn=0)
        turn = max(-_TURN_A_TICK, min(_TURN_A_TICK, self._owed))
        self._owed -= turn
        if not self._owed:
            self._enemy = None
        return command._replace(turn=command.turn + turn) if turn else command


def _enemy_to_face(world: World, me: Character) -> Character | None:
    """Choose whoever last hit the player, or else the nearest enemy in sight."""
    attacker = None if me.last_hit_by is None else world.characters[me.last_hit_by]
    if attacker and not attacker.dead and attacker is not me:
        is_recent = world.ticks - me.last_hit < _GRUDGE_TICKS
        if is_recent or senses.in_sight(world, me, attacker):
            return attacker
    seen = (e for e in world.enemies_of(me) if not e.dead and senses.in_sight(world, me, e))
    return min(seen, key=lambda enemy: gap_squared(me.x, me.y, enemy.x, enemy.y), default=None)


class WeaponSwitch:
    """Takes up a weapon that is new, and puts away one that has run dry."""

    def __init__(self) -> None:
        self._owner: Character | None = None
        self._carried: list[str | None] = []

    def apply(self, command: Command, world: World, me: Character) -> Command:
        """Add a change of slot to a command, unless it has one. Call it once a tick."""
        before = self._carried if me is self._owner else me.inventory
        self._owner = None if me.dead else me
        self._carried = list(me.inventory)
        if command.slot is not None or command.scroll or me.dead:
            return command
        weapons = {
            slot: item
            for slot, symbol in enumerate(me.inventory)
            if symbol and isinstance(item := world.items[symbol], WeaponType)
        }
        working = [slot for slot, weapon in weapons.items() if me.ammo >= weapon.ammo_usage]
        if me.slot in weapons and me.slot not in working and me.last_command.use:
            choices = working
        else:
            choices = [slot for slot in weapons if me.inventory[slot] not in before]
        best = max(choices, key=lambda slot: _worth(weapons[slot]), default=me.slot)
        return command if best == me.slot else command._replace(slot=best)


def _worth(weapon: WeaponType) -> tuple[float, float]:
    """Rank a weapon by its range, and then by its damage a second."""
    damage_a_second = weapon.damage * weapon.pellets / max(weapon.use_delay, 0.1)
    return min(weapon.range, _LONG_RANGE), damage_a_second
