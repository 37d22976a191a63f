"""Chooses the keys that follow a route: round corners, through doors, and on and off lifts."""

from math import hypot

from termcast.game.aiming import fixture_ahead
from termcast.game.angles import DEGREE, FULL_TURN, bearing, direction, turn_between
from termcast.game.command import FULL_SPEED, TICKS_PER_SECOND
from termcast.game.entities import MovingFloor
from termcast.game.world import World
from termcast.level.sectors import STEP
from tools.autopilot.geometry import Point, cell_of, is_walkable
from tools.autopilot.keyboard import LAG, SETTLE, WAIT, Keyboard
from tools.autopilot.perception import REACTION

LOOK_AHEAD = 6  # cells of a route

_QUICK_TURNS = {"snap-left": -45 * DEGREE, "snap-right": 45 * DEGREE, "turn-about": 180 * DEGREE}
_STEP = STEP + 1e-6
_STUCK_TICKS = 15
_SHOULDER = 0.2  # cells to each side of a line that must be clear too


class Walker:
    """Steers the player along routes, allowing for the keys that are still on their way."""

    def __init__(self, world: World, keyboard: Keyboard) -> None:
        self._world = world
        self._me = world.player
        self._keyboard = keyboard
        self._heading = self._me.angle  # once the quick turns under way are over
        self._was_at = 0.0, 0.0
        self._moved_at = 0  # or stood still on purpose

    @property
    def is_stuck(self) -> bool:
        return self._world.ticks - self._moved_at > _STUCK_TICKS

    def update(self) -> None:
        """Note where the last keys have led. Call it before each decision."""
        me = self._me
        if self._keyboard.since(*_QUICK_TURNS) > SETTLE:
            self._heading = me.angle
        last = me.last_command
        has_tried = (last.forward or last.strafe) and last.speed == FULL_SPEED
        if not has_tried or hypot(me.x - self._was_at[0], me.y - self._was_at[1]) > 0.2:
            self._was_at = me.x, me.y
            self._moved_at = self._world.ticks

    def follow(self, route: list[int], end: Point) -> str:
        """Return the next action along a route's first cells, and from its last to `end`."""
        if route and (cell := self._fixture_in_the_way(route[0])) and (action := self.use(cell)):
            return action
        if route and self._must_wait_for(route[0]):
            off = self._turn_towards(self._world.level.collision.centre(route[0]))
            return self._turn(off) if abs(off) > 30 * DEGREE else self.halt()
        return self._steer(route, end)

    def use(self, cell: int) -> str | None:
        """Press a door, a switch, an elevator or a lift, if the player is facing it."""
        if fixture_ahead(self._world, self._me) != cell:
            return None
        return "interact" if self._keyboard.since("interact") > 2 * REACTION else WAIT

    def face(self, point: Point) -> str:
        """Return the action that turns towards a point."""
        return self._turn(self._turn_towards(point))

    def halt(self) -> str:
        return "keep-walking" if self._keyboard.is_walking else WAIT

    def _steer(self, route: list[int], end: Point) -> str:
        """Make for the furthest point of the route that can be walked to in a straight line."""
        me = self._me
        keyboard = self._keyboard
        is_walking = keyboard.is_walking
        if not is_walking and keyboard.since("keep-walking", "forward") <= LAG + 4:
            return WAIT  # to see where it comes to rest
        points = [self._world.level.collision.centre(cell) for cell in route]
        if len(route) < LOOK_AHEAD:
            points.append(end)
        start = self._where_a_key_would_land(route)
        goal = next((p for p in reversed(points) if self._is_clear(start, p, route)), None)
        if goal is None:
            start = me.x, me.y
            goal = points[0]
        dx, dy = goal[0] - start[0], goal[1] - start[1]
        off = turn_between(self._heading, bearing(dx, dy))
        is_close = hypot(dx, dy) < 1.2
        if abs(off) > 25 * DEGREE:
            is_sharp = abs(off) > (45 if is_close else 75) * DEGREE
            return "keep-walking" if is_walking and is_sharp else self._turn(off)
        if not is_walking:
            return "forward" if is_close else "keep-walking"
        if is_close and goal == end:
            return "keep-walking"
        if self.is_stuck and keyboard.since("strafe-left", "strafe-right") > 30:
            return "strafe-right" if off > 0 else "strafe-left"
        return self._turn(off) if abs(off) > 7 * DEGREE else WAIT

    def _where_a_key_would_land(self, route: list[int]) -> Point:
        """Return where the player will be by the time that a key pressed now takes effect."""
        me = self._me
        here = me.x, me.y
        if not self._keyboard.is_walking:
            return here
        dx, dy = direction(me.angle)
        run = me.speed * (LAG + 3) / TICKS_PER_SECOND
        ahead = me.x + dx * run, me.y + dy * run
        return ahead if self._is_clear(here, ahead, route) else here

    def _is_clear(self, start: Point, end: Point, route: list[int]) -> bool:
        """Is there room to walk straight there, shoulders and all?"""
        (x, y), (to_x, to_y) = start, end
        scale = _SHOULDER / (hypot(to_x - x, to_y - y) or 1)
        dx, dy = (y - to_y) * scale, (to_x - x) * scale
        return all(
            is_walkable(
                self._world, (x + s * dx, y + s * dy), (to_x + s * dx, to_y + s * dy), route
            )
            for s in (-1, 1)
        )

    def _fixture_in_the_way(self, ahead: int) -> int | None:
        """Return the door or lift that must be pressed before the next cell can be entered."""
        world = self._world
        feet = self._me.z
        here = cell_of(world, self._me)
        under, beyond = self._moving_floor(here), self._moving_floor(ahead)
        relief = world.terrain.relief
        if under and under.zone.is_lift and relief and relief.stops(here, ahead):
            return here if under.is_at_rest else None
        if world.terrain.solid[ahead]:
            return None if ahead in world.doors and world.doors[ahead].opening else ahead
        if under is beyond or (under and not under.is_at_rest):
            return None
        if beyond and beyond.zone.is_lift and _is_away(beyond, feet):
            return None if beyond.outward == beyond.is_nearer_outward(feet) else ahead
        return None

    def _must_wait_for(self, ahead: int) -> bool:
        """Is the floor of this cell or the next on its way?"""
        under = self._moving_floor(cell_of(self._world, self._me))
        beyond = self._moving_floor(ahead)
        return under is not beyond and any(f and not f.is_at_rest for f in (under, beyond))

    def _moving_floor(self, cell: int) -> MovingFloor | None:
        relief = self._world.terrain.relief
        return self._world.floors.get(relief.sector(cell).platform) if relief else None

    def _turn_towards(self, point: Point) -> int:
        return turn_between(self._heading, bearing(point[0] - self._me.x, point[1] - self._me.y))

    def _turn(self, off: int) -> str:
        if abs(off) <= 25 * DEGREE:
            return "turn-right" if off > 0 else "turn-left"
        action = min(_QUICK_TURNS, key=lambda each: abs(turn_between(_QUICK_TURNS[each], off)))
        self._heading = (self._heading + _QUICK_TURNS[action]) % FULL_TURN
        return action


def _is_away(lift: MovingFloor, feet: float) -> bool:
    """Is the lift too high to board, or below a level at which it stops?"""
    stops_here = any(abs(end - feet) <= _STEP for end in lift.zone.floors)
    return lift.height - feet > _STEP or (stops_here and feet - lift.height > _STEP)
