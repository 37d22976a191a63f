"""Decides what matters most at each moment: to flee, to heal, to fight, or to get on."""

from collections import Counter

from termcast.game.ai import senses
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import IDLE, Command, ticks_in
from termcast.game.entities import Drop
from termcast.game.inventory import REACH, is_key
from termcast.game.world import World
from termcast.level.collision_grid import WALL
from termcast.level.symbol_types import CollectibleType
from tools.autopilot import arms, fighting, walking
from tools.autopilot.bearings import HOLD, gap
from tools.autopilot.chart import HARM, Chart
from tools.autopilot.errands import Agenda, Errand, Subject

_NOTICE, _NOTICE_IN_A_HURRY = 11, 5  # cells, for a monster that has not noticed the player
_LOOK_AHEAD = 6  # cells
_RETHINK, _DODGE = ticks_in(2), ticks_in(1.5)
_FIGHT_PATIENCE, _ERRAND_PATIENCE, _PUT_OFF = ticks_in(8), ticks_in(60), ticks_in(20)


class Autopilot:
    """Plays one level. If `thorough`, it clears all that it can reach before it leaves."""

    def __init__(self, world: World, thorough: bool = True) -> None:
        self.world, self.me, self._thorough = world, world.player, thorough
        self._grid = world.level.collision
        self._agenda, self._chart = Agenda(world, thorough), Chart(world)
        self._charted_for = self._progress()
        self._errand: Errand | None = None
        self._rethink_at = 0
        self._effort = Counter[tuple[Subject, int]]()  # ticks, by subject and the health it had
        self._put_off: dict[Subject, int] = {}  # until when
        self._was_at, self._side, self._stuck_for = (0.0, 0.0), 1, 0

    def decide(self) -> Command:
        """Call it once every HOLD ticks, and give its command in each of them."""
        if self.me.dead:
            return IDLE
        self._take_stock()
        return self._flee() or self._heal() or self._fight() or self._run_errand()

    def _take_stock(self) -> None:
        me, now = self.me, self.world.ticks
        has_tried = me.last_command.forward or me.last_command.strafe
        is_stuck = has_tried and gap_squared(me.x, me.y, *self._was_at) < 0.01
        self._was_at, self._stuck_for = (me.x, me.y), self._stuck_for + 1 if is_stuck else 0
        if is_stuck or now % _DODGE < HOLD or not fighting.can_step(self.world, (0, self._side)):
            self._side = -self._side
        self._put_off = {subject: end for subject, end in self._put_off.items() if end > now}
        if (progress := self._progress()) != self._charted_for:
            self._chart, self._charted_for, self._rethink_at = Chart(self.world), progress, 0

    def _progress(self) -> tuple[object, ...]:
        """All that a chart depends on."""
        world = self.world
        keys = [getattr(kind, "key", None) for kind in world.level.legend.values()]
        held = [key for key in keys if key and key in self.me.inventory]
        secrets = sum(getattr(world.level.kind_at(cell), "secret", False) for cell in world.doors)
        return len(world.signals), len(world.barrels), held, secrets

    def _flee(self) -> Command | None:
        for who in self.world.monsters:
            if arms.is_swelling(self.world, who) and gap(self.me, who) < who.kind.blast + 0.3:
                return fighting.flee(self.world, who)
        return None

    def _heal(self) -> Command | None:
        me = self.me
        for slot, item in self._supplies():
            is_hurt = me.health <= max(me.kind.max_health - item.health, 40)
            is_needed = (item.health and is_hurt) or not item.health
            if is_needed and self.world.ticks + HOLD > me.ready_at:
                return Command(slot=slot, use=True)
        return None

    def _supplies(self) -> list[tuple[int, CollectibleType]]:
        carried = ((slot, self.world.items[s]) for slot, s in enumerate(self.me.inventory) if s)
        return [(slot, item) for slot, item in carried if isinstance(item, CollectibleType)]

    def _fight(self) -> Command | None:
        world, me, relief = self.world, self.me, self.world.terrain.relief
        if relief and relief.sector(self._here).zone.damage and self._errand:
            return None  # no place to stand and fight
        foes = [monster for monster in world.monsters if self._is_foe(monster)]
        for foe in sorted(foes, key=lambda m: gap(me, m) + 4 * arms.is_shielded(world, m)):
            if command := self._engage(foe):
                self._spend_on(foe, foe.health, _FIGHT_PATIENCE)
                self._rethink_at = 0
                return command
        return None

    def _is_foe(self, who: Character) -> bool:
        if who.dead or who in self._put_off:
            return False
        is_hunting = who.ai is not None and who.ai.prey is not None
        is_quarry = self._errand is not None and self._errand.subject is who
        reach = _NOTICE if self._thorough or is_quarry else _NOTICE_IN_A_HURRY
        is_near = gap(self.me, who) < (_NOTICE + 3 if is_hunting else reach)
        return is_near and senses.in_sight(self.world, self.me, who)

    def _engage(self, mark: arms.Mark) -> Command | None:
        """None if it can be neither hit from here nor safely come at."""
        me, chart = self.me, self._chart
        if not (choice := arms.best_weapon(self.world, mark)):
            return None
        slot, weapon = choice
        is_in_range = gap(me, mark) ** 2 + (mark.z - me.z) ** 2 < (weapon.range * 0.95) ** 2
        is_parried = arms.is_shielded(self.world, mark) and not weapon.blast
        if is_in_range and not (is_parried and gap(me, mark) > 2):
            return fighting.attack(self.world, mark, slot, weapon, self._side)
        cells = chart.footing(mark.x, mark.y)
        is_near = chart.costs_to(cells).get(self._here, HARM) < 2 * _NOTICE
        if not (is_near and self._here in chart.costs_from(cells[0])):
            return None
        way = chart.way(self._here, cells, 2)
        return (
            walking.follow(self.world, way) if way else walking.walk_to(self.world, mark.x, mark.y)
        )

    def _run_errand(self) -> Command:
        world = self.world
        if self._errand is None or world.ticks >= self._rethink_at or self._is_done(self._errand):
            self._errand = self._agenda.choose(self._chart, self._put_off)
            self._rethink_at = world.ticks + _RETHINK
        if self._errand is None:
            return IDLE
        subject, cells = self._errand
        self._spend_on(subject, -1, _ERRAND_PATIENCE)
        way = self._chart.way(self._here, cells, _LOOK_AHEAD)
        command = self._clear(way) or self._make_room_for(subject)
        command = command or (walking.follow(world, way) if way else self._arrive(subject))
        if self._stuck_for and command.forward and fighting.can_step(world, (0, self._side)):
            return command._replace(strafe=self._side)
        return command

    def _is_done(self, errand: Errand) -> bool:
        if isinstance(errand.subject, Drop):
            return errand.subject not in self.world.drops
        return isinstance(errand.subject, Character) and self._here in errand.cells

    def _clear(self, way: list[int]) -> Command | None:
        """Shoot a barrel that stands in the way."""
        world = self.world
        for barrel in (world.barrels[cell] for cell in way if cell in world.barrels):
            is_seen = world.terrain.exposed(self.me.eye, barrel.x, barrel.y, barrel.z) is not None
            if is_seen and (choice := arms.best_weapon(world, barrel)):
                return fighting.attack(world, barrel, *choice, self._side)
        return None

    def _make_room_for(self, subject: Subject) -> Command | None:
        """It drops something just short of a key. In reach, it would drop the key as well."""
        me = self.me
        if not isinstance(subject, Drop) or None in me.inventory or gap(me, subject) > 2 * REACH:
            return None
        if not (is_key(self.world, subject.item) and (spare := self._supplies())):
            return None
        return (
            Command(slot=spare[0][0], drop=True)
            if gap(me, subject) > REACH
            else Command(forward=-1)
        )

    def _arrive(self, subject: Subject) -> Command:
        if isinstance(subject, int):
            is_fixture = self._grid.cells[subject] == WALL
            return walking.operate(self.world, subject) if is_fixture else IDLE
        return walking.walk_to(self.world, subject.x, subject.y)

    def _spend_on(self, subject: Subject, health: int, patience: int) -> None:
        """What comes to nothing for too long is put off."""
        self._effort[subject, health] += HOLD
        if self._effort[subject, health] % patience == 0:
            tries = self._effort[subject, health] // patience
            self._put_off[subject], self._rethink_at = self.world.ticks + _PUT_OFF * tries**2, 0

    @property
    def _here(self) -> int:
        return self._grid.index(self.me.x, self.me.y)
