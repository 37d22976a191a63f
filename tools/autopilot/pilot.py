"""Decides what matters most at each moment: to dodge, to heal, to fight, or to get on."""

from collections import Counter
from math import hypot
from random import Random

from termcast.game.ai import senses
from termcast.game.character import Character
from termcast.game.command import Command, ticks_in
from termcast.game.entities import Drop
from termcast.game.events import Event, EventKind
from termcast.game.inventory import REACH, is_key
from termcast.game.relics import is_offered
from termcast.game.world import World
from termcast.level.collision_grid import WALL
from termcast.level.symbol_types import CollectibleType
from tools.autopilot.dodging import dodge
from tools.autopilot.errands import Errand, Planner, Subject
from tools.autopilot.fighting import Fighter
from tools.autopilot.geometry import cell_of, gap, hurts
from tools.autopilot.keyboard import Keyboard
from tools.autopilot.perception import GLANCE, Perception
from tools.autopilot.routes import Routes
from tools.autopilot.walking import LOOK_AHEAD, Walker

_FIGHTING_DISTANCE = 13  # cells
_REPLAN = ticks_in(4)
_FIGHT_PATIENCE, _ERRAND_PATIENCE, _PUT_OFF = ticks_in(12), ticks_in(60), ticks_in(20)
_CHANGES_ROUTES = {EventKind.SIGNAL, EventKind.PICKUP, EventKind.DROP, EventKind.BLAST}


class Autopilot:
    """Plays one level, and clears all that it can reach before it leaves."""

    def __init__(self, world: World, dice: Random, dodges: bool = True) -> None:
        self.world = world
        self.me = world.player
        self._dodges = dodges
        self._keyboard = Keyboard(dice)
        self._seen = Perception(world)
        self._walker = Walker(world, self._keyboard)
        self._fighter = Fighter(world, self._keyboard, self._seen, self._walker, dodges)
        self._routes = Routes(world)
        self._planner = Planner(world)
        self._errand: Errand | None = None
        self._decided_at = self._replan_at = 0
        self._effort = Counter[tuple[Subject, int]]()  # ticks, by subject and its health then
        self._put_off: dict[Subject, int] = {}  # until when

    def command(self) -> Command:
        """Return this tick's Command."""
        if self.world.ticks % GLANCE == 0 and not self.me.dead:
            self._seen.look()
        if self.world.ticks % 3 == 0 and self._keyboard.is_free and not self.me.dead:
            self._decide()
        return self._keyboard.command(self.world)

    def observe(self, events: list[Event]) -> None:
        """Take in the events of the tick that has just been played."""
        if any(e.kind in _CHANGES_ROUTES for e in events) and self._routes.is_out_of_date():
            self._routes = Routes(self.world)
            self._replan_at = 0

    def _decide(self) -> None:
        self._walker.update()
        now = self.world.ticks
        self._put_off = {subject: end for subject, end in self._put_off.items() if end > now}
        action = self._dodge() or self._heal() or self._fight() or self._run_errand()
        self._keyboard.press(action, hold=self._fighter.is_worth_holding(action))
        self._decided_at = now

    def _dodge(self) -> str | None:
        return dodge(self.world, self._keyboard, self._seen) if self._dodges else None

    def _heal(self) -> str | None:
        """Use a medkit when little of it would be wasted, and other supplies at once."""
        me = self.me
        for slot, item in self._supplies():
            is_hurt = me.health <= max(me.kind.max_health - item.health, 40)
            if (is_hurt or not item.health) and self.world.ticks >= me.ready_at:
                return self._fighter.take_up(slot) or "use"
        return None

    def _supplies(self) -> list[tuple[int, CollectibleType]]:
        carried = ((slot, self.world.items[s]) for slot, s in enumerate(self.me.inventory) if s)
        return [(slot, item) for slot, item in carried if isinstance(item, CollectibleType)]

    def _fight(self) -> str | None:
        foes = [who for who in self._seen.monsters() if self._is_foe(who)]
        if not foes or hurts(self.world, self._here):
            return None
        for foe in self._fighter.by_urgency(foes):
            if action := self._engage(foe):
                self._spend_on(foe, foe.health, _FIGHT_PATIENCE)
                self._replan_at = 0
                return action
        return None

    def _is_foe(self, who: Character) -> bool:
        is_near = gap(self.me, who) < _FIGHTING_DISTANCE and who not in self._put_off
        return is_near and senses.in_sight(self.world, self.me, who)

    def _engage(self, foe: Character) -> str | None:
        """Attack a foe or close in on it. Return None if neither can be done."""
        if not (choice := self._fighter.weapon_for(foe)):
            return None
        slot, weapon = choice
        if hypot(gap(self.me, foe), foe.z - self.me.z) <= self._fighter.reach(foe, weapon):
            return self._fighter.attack(foe, slot, weapon)
        cells = self._routes.footing(foe.x, foe.y)
        if self._routes.cost(self._here, cells, most=2 * _FIGHTING_DISTANCE) is None:
            return None
        route = self._routes.route(self._here, cells, LOOK_AHEAD)
        return self._walker.follow(route, (foe.x, foe.y))

    def _run_errand(self) -> str:
        grid = self.world.level.collision
        if self.world.ticks >= self._replan_at or self._is_errand_over():
            self._errand = self._planner.choose(self._routes, self._put_off)
            self._replan_at = self.world.ticks + _REPLAN
        if self._errand is None:
            self._put_off.clear()
            return self._walker.halt()
        subject, cells = self._errand
        self._spend_on(subject, -1, _ERRAND_PATIENCE)
        route = self._routes.route(self._here, cells, LOOK_AHEAD)
        if action := self._shoot_barrel_on(route) or self._make_room_for(subject):
            return action
        if not isinstance(subject, int):
            return self._walker.follow(route, (subject.x, subject.y))
        if grid.cells[subject] == WALL:
            return self._walker.use(subject) or self._walker.follow(route, grid.centre(subject))
        return self._walker.follow(route, grid.centre(route[-1] if route else self._here))

    def _is_errand_over(self) -> bool:
        if self._errand is None:
            return False
        subject, cells = self._errand
        if isinstance(subject, Drop):
            return subject not in self.world.drops or not is_offered(self.world, self.me, subject)
        return isinstance(subject, Character) and self._here in cells

    def _shoot_barrel_on(self, route: list[int]) -> str | None:
        world = self.world
        for barrel in (world.barrels[cell] for cell in route if cell in world.barrels):
            is_seen = world.terrain.exposed(self.me.eye, barrel.x, barrel.y, barrel.z) is not None
            if is_seen and (choice := self._fighter.weapon_for(barrel)):
                return self._fighter.attack(barrel, *choice)
        return None

    def _make_room_for(self, subject: Subject) -> str | None:
        """Drop a supply just short of a key, if every slot is full."""
        me = self.me
        if not isinstance(subject, Drop) or None in me.inventory or gap(me, subject) > 2 * REACH:
            return None
        if not (is_key(self.world, subject.item) and (spare := self._supplies())):
            return None
        slot, _ = spare[0]
        is_sent = self._keyboard.since("drop") < ticks_in(1)
        return None if is_sent else self._fighter.take_up(slot) or "drop"

    def _spend_on(self, subject: Subject, health: int, patience: int) -> None:
        """Count the time spent on a subject, and put it off if too much has come to nothing."""
        before = self._effort[subject, health]
        self._effort[subject, health] += self.world.ticks - self._decided_at
        if (tries := self._effort[subject, health] // patience) > before // patience:
            self._put_off[subject] = self.world.ticks + _PUT_OFF * tries**2
            self._replan_at = 0

    @property
    def _here(self) -> int:
        return cell_of(self.world, self.me)
