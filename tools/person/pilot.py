"""Which key a person presses next, knowing only what the screen has shown them."""

from collections.abc import Hashable, Iterator
from math import ceil, hypot
from random import Random

from termcast.game.ai import senses
from termcast.game.aiming import aimed_at
from termcast.game.angles import DEGREE, bearing, direction, turn_between
from termcast.game.character import Character
from termcast.game.command import SLOT_ACTIONS, TICKS_PER_SECOND, Command, ticks_in
from termcast.game.entities import Projectile
from termcast.game.events import Event
from termcast.game.world import World
from termcast.level.collision_grid import WALL
from termcast.level.symbol_types import WeaponType
from tools.autopilot import Autopilot, arms, fighting
from tools.autopilot.bearings import Thing, angle_off, gap
from tools.autopilot.chart import HARM
from tools.person.finger import KEY_GAP, LAG, Finger

REACTION = ticks_in(1 / 3)

_HALF_VIEW = 34 * DEGREE
_MEMORY = ticks_in(3)  # of a monster that has left the screen
_SETTLE = LAG + 9  # ticks until a quick turn is seen to be over
_QUICK_TURNS = {"snap-left": -45 * DEGREE, "snap-right": 45 * DEGREE, "turn-about": 180 * DEGREE}
_SHOOTING_DISTANCE, _LOOK_AHEAD, _ARMS_LENGTH = 13, 6, 2.5  # cells


class Person(Autopilot):
    """It runs the autopilot's errands, but fights only what it has seen or felt."""

    def __init__(self, world: World, dice: Random) -> None:
        super().__init__(world)
        self._finger = Finger(dice)
        self._news: dict[Hashable, tuple[int, int]] = {}  # when each was first and last sensed
        self._heading = self.me.angle  # once the quick turns under way are over
        self._faced: Character | None = None  # whom `face-enemy` was last meant for
        self._is_misled = False  # did it choose another?

    def command(self) -> Command:
        """Call it once a tick."""
        finger = self._finger
        if self.world.ticks % 2 == 0:
            self._look()
        if finger.since(*_QUICK_TURNS) > _SETTLE:
            self._heading = self.me.angle
        if finger.is_free and not self.me.dead and self.world.ticks % 3 == 0:
            self._take_stock()
            action = self._treat() or self._combat() or self._travel()
            if action == "wait":
                finger.held = None
            elif action != finger.held:
                finger.press(
                    action, hold=action == "back" or (action == "use" and self._is_automatic())
                )
        return finger.command(self.world)

    def observe(self, events: list[Event]) -> None:
        self._finger.input.observe(self.world, self.me, events)

    def _look(self) -> None:
        now = self.world.ticks
        self._news = {
            fact: times
            for fact, times in self._news.items()
            if now - times[1] < (_MEMORY if isinstance(fact, Character) else 3)
        }
        for fact in self._senses():
            self._news[fact] = self._news.get(fact, (now,))[0], now

    def _senses(self) -> Iterator[Hashable]:
        world, me = self.world, self.me
        for who in world.monsters:
            if who.dead:
                continue
            has_hit = me.last_hit_by == who.number and world.ticks - me.last_hit < 3
            if has_hit or (self._is_on_screen(who) and senses.in_sight(world, me, who)):
                yield who
                if who.kind.shield and not arms.is_shielded(world, who):
                    yield "open", who
        yield from (id(s) for s in world.projectiles if self._is_on_screen(s))
        if self._heal():
            yield "hurt"

    def _is_on_screen(self, thing: Thing) -> bool:
        is_near = gap(self.me, thing) < senses.SIGHT
        return is_near and abs(angle_off(self.me, thing.x, thing.y)) < _HALF_VIEW

    def _knows(self, fact: Hashable) -> bool:
        return fact in self._news and self.world.ticks - self._news[fact][0] >= REACTION

    def _treat(self) -> str | None:
        if self._knows("hurt") and (cure := self._heal()) and cure.slot is not None:
            return self._take_up(cure.slot) or "use"
        return None

    def _combat(self) -> str | None:
        world, me, relief = self.world, self.me, self.world.terrain.relief
        if relief and relief.sector(self._here).zone.damage:
            return None  # no place to stand and fight
        foes = [m for m in world.monsters if not m.dead and self._knows(m) and self._is_target(m)]
        aimed = self._aimed_at()
        if self._finger.since("face-enemy") <= _SETTLE + KEY_GAP[1]:
            self._is_misled = aimed is not None and aimed is not self._faced
        foes.sort(key=lambda m: gap(me, m) + 12 * self._is_guarded(m) - 10 * (m is aimed))
        for foe in foes:
            if action := self._duel(foe):
                self._spend_on(foe, foe.health, ticks_in(16))
                self._rethink_at = 0
                return action
        return None

    def _is_target(self, who: Character) -> bool:
        is_near = gap(self.me, who) < _SHOOTING_DISTANCE and who not in self._put_off
        return is_near and senses.in_sight(self.world, self.me, who)

    def _is_guarded(self, who: Character) -> bool:
        return bool(who.kind.shield) and not self._knows(("open", who))

    def _duel(self, foe: Character) -> str | None:
        """None if it can be neither hit from here nor come at."""
        world, me, finger = self.world, self.me, self._finger
        if not (choice := self._weapon_for(foe)):
            return None
        slot, weapon = choice
        distance = hypot(gap(me, foe), foe.z - me.z)
        is_parried = self._is_guarded(foe) and not weapon.blast
        if distance > (_ARMS_LENGTH if is_parried else weapon.range):
            cells = self._chart.footing(foe.x, foe.y)
            is_near = self._chart.costs_to(cells).get(self._here, HARM) < 2 * _SHOOTING_DISTANCE
            return self._steer(cells, (foe.x, foe.y)) if is_near else None
        if self._is_walking:
            return "keep-walking"
        if action := self._dodge() or self._aim(foe) or self._take_up(slot):
            return action
        if is_parried:
            return "forward" if distance > 1.6 and finger.since("forward") > 60 else "wait"
        if arms.would_backfire(world, weapon, foe, [me.angle]) and self._can_retreat():
            return "back"
        is_crowded = distance < _ARMS_LENGTH < weapon.range and not foe.kind.shield
        if is_crowded and finger.since("back") > 40 and self._can_retreat():
            return "back"
        return "use"

    def _can_retreat(self) -> bool:
        return not self._stuck_for and fighting.can_step(self.world, (-1, 0))

    def _weapon_for(self, foe: Character) -> tuple[int, WeaponType] | None:
        """It does not change weapons more than once in two seconds."""
        me = self.me
        held = self.world.items[me.held] if me.held else None
        is_loaded = isinstance(held, WeaponType) and held.ammo_usage <= me.ammo
        if isinstance(held, WeaponType) and is_loaded and self._finger.since(*SLOT_ACTIONS) < 120:
            return me.slot, held
        return arms.best_weapon(self.world, foe)

    def _take_up(self, slot: int) -> str | None:
        is_sent = self._finger.since(SLOT_ACTIONS[slot]) <= LAG
        return None if slot == self.me.slot or is_sent else SLOT_ACTIONS[slot]

    def _is_automatic(self) -> bool:
        held = self.world.items[self.me.held] if self.me.held else None
        return held is not None and ticks_in(held.use_delay) < KEY_GAP[0]

    def _aim(self, foe: Character) -> str | None:
        """By hand only if `face-enemy` has just chosen someone else."""
        me, since = self.me, self._finger.since("face-enemy")
        if since < _SETTLE or self._aimed_at() is foe:
            return None
        if self._faced is foe and since < 90 and self._is_misled:
            return self._turn(turn_between(self._heading, bearing(foe.x - me.x, foe.y - me.y)))
        self._faced = foe
        return "face-enemy"

    def _aimed_at(self) -> Character | None:
        return aimed_at(self.world, self.me, self.world.monsters, self.me.angle)

    def _dodge(self) -> str | None:
        if self._finger.since("strafe-left", "strafe-right") < 40:
            return None
        if not any(self._knows(id(s)) and self._is_coming(s) for s in self.world.projectiles):
            return None
        sides = [s for s in (self._side, -self._side) if fighting.can_step(self.world, (0, s))]
        return ("strafe-left", "strafe-right")[sides[0] > 0] if sides else None

    def _is_coming(self, shot: Projectile) -> bool:
        (dx, dy), x, y = direction(shot.angle), self.me.x - shot.x, self.me.y - shot.y
        return shot.owner != self.me.number and dx * x + dy * y > 0 and abs(dx * y - dy * x) < 0.5

    def _travel(self) -> str:
        wish = self._run_errand()
        if self._errand is None:
            return self._halt()
        if wish.interact:
            return "interact" if self._finger.since("interact") > 2 * REACTION else "wait"
        subject, cells = self._errand
        if wish.drop and wish.slot is not None:
            return self._take_up(wish.slot) or "drop"
        if not isinstance(subject, int):
            return self._steer(cells, (subject.x, subject.y))
        if self._grid.cells[subject] != WALL:  # a zone, of which any cell will do
            subject = (self._chart.way(self._here, cells, _LOOK_AHEAD) or [self._here])[-1]
        return self._steer(cells, self._grid.centre(subject))

    def _steer(self, cells: tuple[int, ...], end: tuple[float, float]) -> str:
        """It allows for the ground that it will cover before a key takes effect."""
        me, way = self.me, self._chart.way(self._here, cells, _LOOK_AHEAD)
        if way and self._must_wait(way[0]):
            x, y = self._grid.centre(way[0])
            off = turn_between(self._heading, bearing(x - me.x, y - me.y))
            return self._turn(off) if abs(off) > 30 * DEGREE else self._halt()
        if not self._is_walking and self._finger.since("keep-walking", "forward") <= LAG + 4:
            return "wait"  # to see where it comes to rest
        points = [self._grid.centre(cell) for cell in way] + [end] * (len(way) < _LOOK_AHEAD)
        x, y = me.x, me.y
        if self._is_walking:
            (dx, dy), run = direction(me.angle), me.speed * (LAG + 3) / TICKS_PER_SECOND
            if self._is_clear(x, y, x + dx * run, y + dy * run, way):
                x, y = x + dx * run, y + dy * run
        in_reach = [point for point in points if self._is_clear(x, y, *point, way)]
        if not in_reach:
            x, y = me.x, me.y
        to_x, to_y = in_reach[-1] if in_reach else points[0]
        off = turn_between(self._heading, bearing(to_x - x, to_y - y))
        is_close = hypot(to_x - x, to_y - y) < 1.2
        if abs(off) > 25 * DEGREE:
            is_sharp = abs(off) > (45 if is_close else 75) * DEGREE
            return "keep-walking" if self._is_walking and is_sharp else self._turn(off)
        if not self._is_walking:
            return "forward" if is_close else "keep-walking"
        if is_close and (to_x, to_y) == end:
            return "keep-walking"
        if self._stuck_for > 3 and self._finger.since("strafe-left", "strafe-right") > 30:
            return ("strafe-left", "strafe-right")[off > 0]
        return self._turn(off) if abs(off) > 7 * DEGREE else "wait"

    def _must_wait(self, ahead: int) -> bool:
        """For a floor that is on its way."""
        world, relief = self.world, self.world.terrain.relief
        if not relief:
            return False
        under, beyond = (world.floors.get(relief.sector(c).platform) for c in (self._here, ahead))
        return under is not beyond and any(f and not f.is_at_rest for f in (under, beyond))

    def _is_clear(self, x: float, y: float, to_x: float, to_y: float, way: list[int]) -> bool:
        """May it walk straight there? Only on its way does it take a drop or a lift."""
        terrain, relief, index = self.world.terrain, self.world.terrain.relief, self._grid.index
        length = hypot(to_x - x, to_y - y) or 1
        dx, dy, steps = (to_x - x) / length, (to_y - y) / length, ceil(length * 3)
        for aside in (0, -0.2, 0.2):
            last = index(x, y)
            for step in range(1, steps + 1):
                along = length * step / steps
                cell = index(x + dx * along - dy * aside, y + dy * along + dx * aside)
                if cell == last:
                    continue
                is_door = cell in way and terrain.solid[cell]
                if terrain.props[cell] or (terrain.stops(last, cell) and not is_door):
                    return False
                is_odd = relief and (
                    relief.is_risky(last, cell) or relief.sector(cell).zone.is_lift
                )
                if is_odd and cell not in way:
                    return False
                last = cell
        return True

    def _turn(self, off: int) -> str:
        if abs(off) <= 25 * DEGREE:
            return ("turn-left", "turn-right")[off > 0]
        action = min(_QUICK_TURNS, key=lambda each: abs(turn_between(_QUICK_TURNS[each], off)))
        self._heading = (self._heading + _QUICK_TURNS[action]) % (360 * DEGREE)
        return action

    def _halt(self) -> str:
        return "keep-walking" if self._is_walking else "wait"

    @property
    def _is_walking(self) -> bool:
        is_changing = self._finger.since("keep-walking") <= LAG
        return self._finger.input.controls.keeps_walking != is_changing
