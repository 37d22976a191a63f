"""Chooses the keys of a fight: aiming, changing weapons, firing and backing off."""

from termcast.game.aiming import aimed_at
from termcast.game.angles import HALF_TURN
from termcast.game.character import Character
from termcast.game.command import SLOT_ACTIONS, ticks_in
from termcast.game.entities import Barrel
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType
from tools.autopilot import weapons
from tools.autopilot.geometry import can_move, gap
from tools.autopilot.keyboard import KEY_GAP, LAG, SETTLE, WAIT, Keyboard
from tools.autopilot.perception import Perception
from tools.autopilot.walking import Walker

ARMS_LENGTH = 2.5  # cells

_KEEPS_A_WEAPON = ticks_in(2)  # before it thinks of another


class Fighter:
    """Fights one target at a time. Unless it `dodges`, it stands still to do so."""

    def __init__(
        self, world: World, keyboard: Keyboard, seen: Perception, walker: Walker, dodges: bool
    ) -> None:
        self._world = world
        self._me = world.player
        self._keyboard = keyboard
        self._seen = seen
        self._walker = walker
        self._dodges = dodges
        self._faced: Character | None = None  # whom `face-enemy` was last meant for

    def by_urgency(self, foes: list[Character]) -> list[Character]:
        """Sort foes by nearness, with the one under the crosshair early and the shielded late."""
        aimed = self._aimed_at()
        return sorted(
            foes, key=lambda m: gap(self._me, m) + 12 * self._parries(m) - 10 * (m is aimed)
        )

    def weapon_for(self, target: weapons.Target) -> tuple[int, WeaponType] | None:
        """Choose a slot and its weapon. A person does not change weapons at every shot."""
        held = self._held_weapon()
        is_new = self._keyboard.since(*SLOT_ACTIONS) < _KEEPS_A_WEAPON
        if held and is_new and held.ammo_usage <= self._me.ammo:
            return self._me.slot, held
        return weapons.best_weapon(self._world, target)

    def reach(self, foe: Character, weapon: WeaponType) -> float:
        """Return how near to come. A shield drops only when its bearer is near enough to strike."""
        return ARMS_LENGTH if self._parries(foe) and not weapon.blast else weapon.range

    def attack(self, target: weapons.Target, slot: int, weapon: WeaponType) -> str:
        """Return the next action against a target that is within reach."""
        keyboard = self._keyboard
        if keyboard.is_walking:
            return "keep-walking"
        if action := self._aim(target) or self.take_up(slot):
            return action
        distance = gap(self._me, target)
        if self._parries(target) and not weapon.blast:
            return "forward" if distance > 1.6 and keyboard.since("forward") > 60 else WAIT
        if weapons.would_backfire(self._world, weapon, target) and self._can_retreat():
            return "back"
        is_crowded = distance < ARMS_LENGTH < weapon.range and not getattr(target.kind, "shield", 0)
        if self._dodges and is_crowded and keyboard.since("back") > 40 and self._can_retreat():
            return "back"
        return "use"

    def take_up(self, slot: int) -> str | None:
        """Return the action that selects a slot, unless it is selected or about to be."""
        is_sent = self._keyboard.since(SLOT_ACTIONS[slot]) <= LAG
        return None if slot == self._me.slot or is_sent else SLOT_ACTIONS[slot]

    def is_worth_holding(self, action: str) -> bool:
        """Does holding this action's key do more than tapping it would?"""
        held = self._held_weapon()
        is_automatic = held is not None and ticks_in(held.use_delay) < KEY_GAP[0]
        return action == "back" or (action == "use" and is_automatic)

    def _aim(self, target: weapons.Target) -> str | None:
        """Press `face-enemy`. Turn by hand for a barrel, or if that key chose another foe."""
        me = self._me
        if isinstance(target, Barrel):
            is_aimed = aimed_at(self._world, me, [target], me.angle)
            return None if is_aimed else self._walker.face((target.x, target.y))
        since = self._keyboard.since("face-enemy")
        if since < SETTLE or (aimed := self._aimed_at()) is target:
            return None
        if self._faced is target and since < 90 and aimed is not None:
            return self._walker.face((target.x, target.y))
        self._faced = target
        return "face-enemy"

    def _aimed_at(self) -> Character | None:
        return aimed_at(self._world, self._me, self._world.monsters, self._me.angle)

    def _parries(self, target: weapons.Target) -> bool:
        has_shield = isinstance(target, Character) and target.kind.shield > 0
        return has_shield and not self._seen.knows(("open", target))

    def _held_weapon(self) -> WeaponType | None:
        held = self._world.items[self._me.held] if self._me.held else None
        return held if isinstance(held, WeaponType) else None

    def _can_retreat(self) -> bool:
        return not self._walker.is_stuck and can_move(self._world, HALF_TURN, 0.75)
