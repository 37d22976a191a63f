"""Decides what each kind of controller does: hunt, follow, or compete in a deathmatch."""

from math import sqrt

from termcast.game import threats
from termcast.game.ai import senses
from termcast.game.ai.bot_dodging import side_to_dodge
from termcast.game.ai.steering import THINK_TICKS, face, go_to, is_stuck, out_of_harm, turn_to
from termcast.game.angles import DEGREE
from termcast.game.character import AiState, Character
from termcast.game.collision.terrain import RADIUS, gap_squared
from termcast.game.command import IDLE, Command, ticks_in
from termcast.game.dodges import dodging
from termcast.game.entities import Drop
from termcast.game.inventory import would_help
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World
from termcast.level.sectors import STEP
from termcast.level.symbol_types import CollectibleType, WeaponType

MEMORY = ticks_in(30)  # how long prey is hunted with no sign of it

_BOT_MEMORY = ticks_in(2)
_BOT_DETOUR = 4  # cells
_AIMED_WITHIN = 12 * DEGREE
_BURSTS_AT = 1.2  # cells from its prey
_BEST_DISTANCE = 5.0  # for a weapon that reaches further
_BACK_OFF_SPEED, _CIRCLE_SPEED = 700, 550


def command_of(world: World, who: Character, ai: AiState) -> Command:
    """Give a computer-driven character's command for this tick. It thinks only every few ticks."""
    if who.attack:
        ai.plan = IDLE
    elif (world.ticks + who.number) % THINK_TICKS == 0:
        ai.bound_for = None
        ai.plan = out_of_harm(world, who, ai) or _CONTROLLERS[ai.controller](world, who, ai)
        ai.thought_from = who.x, who.y
    return ai.plan


def _follow(world: World, who: Character, ai: AiState) -> Command:
    """Walk at the nearest player, and never attack."""
    living = (other for other in world.enemies_of(who) if not other.dead)
    prey = min(living, key=lambda other: _distance(who, other), default=None)
    ai.prey = prey.number if prey else None
    if prey is None:
        return IDLE
    turn, _ = face(who, prey.x, prey.y)
    if _distance(who, prey) < 3 * RADIUS:
        return turn
    return go_to(world, who, ai, prey.x, prey.y) or turn._replace(forward=1)


def _hunt(world: World, who: Character, ai: AiState) -> Command:
    """Find prey, close in on it and attack it, healing on the way if need be."""
    prey = _prey(world, who, ai)
    if prey is None:
        return IDLE
    if (
        who.kind.blast
        and who.held is None
        and (_distance(who, prey) < _BURSTS_AT or world.ticks < who.ready_at)
    ):
        return Command(use=senses.in_sight(world, who, prey))
    if (remedy := _remedy(world, who)) is not None:
        return Command(slot=remedy, use=True)
    slot, weapon = _best_weapon(world, who, prey)
    visible = senses.in_sight(world, who, prey)
    if visible:
        ai.sensed_at = world.ticks
    if not (visible and _reaches(world, who, prey, weapon)):
        # Coming round a corner or into reach, it gives the prey a moment before it strikes.
        pause = DIFFICULTIES[world.rules.difficulty].reaction // 2
        ai.attack_at = max(ai.attack_at, world.ticks + pause)
        command = go_to(world, who, ai, prey.x, prey.y) or face(who, prey.x, prey.y)[0]
        return command._replace(slot=slot)
    if weapon is None:
        return face(who, prey.x, prey.y)[0]
    return _fight(world, who, ai, prey, weapon)._replace(slot=slot)


def _compete(world: World, who: Character, ai: AiState) -> Command:
    """Play a deathmatch: fight whom it meets, and otherwise look for supplies or a rival."""
    if world.ticks - ai.sensed_at > _BOT_MEMORY:
        ai.prey = None
    fight = _hunt(world, who, ai)
    if side := side_to_dodge(world, who, ai):
        return dodging(fight, side)
    supplies = [(drop.x, drop.y) for drop in world.drops if _wants(world, who, drop)]
    if ai.prey is not None and (who.ammo or fight.use or not supplies):
        return fight
    goals = supplies or [(other.x, other.y) for other in world.enemies_of(who) if not other.dead]
    goal = min(goals, key=lambda at: gap_squared(who.x, who.y, *at), default=None)
    return (goal and go_to(world, who, ai, *goal)) or Command(turn=2 * DEGREE)


def _wants(world: World, who: Character, drop: Drop) -> bool:
    """Would a bot go for this drop? With no ammo it wants only ammo, and otherwise what is near."""
    item = world.items[drop.item]
    if not who.ammo:
        return isinstance(item, CollectibleType) and drop.auto_use and item.ammo > 0
    if gap_squared(who.x, who.y, drop.x, drop.y) > _BOT_DETOUR * _BOT_DETOUR:
        return False
    index = world.level.collision.index  # on foot too, or the way there would lead out of range
    if (
        world.pathfinder.to(index(drop.x, drop.y)).steps_from(index(who.x, who.y), _BOT_DETOUR)
        is None
    ):
        return False
    if isinstance(item, WeaponType):
        return drop.item not in who.inventory and None in who.inventory
    return drop.auto_use and would_help(who, item)


def _fight(
    world: World, who: Character, ai: AiState, prey: Character, weapon: WeaponType
) -> Command:
    """Attack prey that is in sight and in range, and keep a good distance between attacks."""
    aim, off = face(who, prey.x, prey.y)
    if world.ticks >= max(ai.attack_at, who.ready_at):
        if off < _AIMED_WITHIN and (weapon.windup or weapon.charge):  # its aim is about to be fixed
            return Command(turn=turn_to(who, prey.x, prey.y), use=True)
        return aim._replace(use=off < _AIMED_WITHIN)
    distance = _distance(who, prey)
    best = min(_BEST_DISTANCE, 0.7 * weapon.range)
    has_high_ground = who.z - prey.z > STEP and not (weapon.is_melee or weapon.charge)
    if distance > best * 1.15 and not has_high_ground:
        return go_to(world, who, ai, prey.x, prey.y) or aim
    if weapon.is_melee:
        return aim
    if distance < best * 0.7 and not is_stuck(who, ai):
        return aim._replace(forward=-1, speed=_BACK_OFF_SPEED)
    if world.ticks >= ai.sidestep_until or is_stuck(who, ai):
        ai.sidestep = world.rng.below(3) - 1
        ai.sidestep_until = world.ticks + ticks_in(0.8)
    return aim._replace(strafe=ai.sidestep, speed=_CIRCLE_SPEED)


def _prey(world: World, who: Character, ai: AiState) -> Character | None:
    """Give the prey that a character remembers, or else the first enemy that it sees."""
    if ai.prey is not None:
        prey = world.characters[ai.prey]
        if not prey.dead and world.ticks - ai.sensed_at < MEMORY:
            return prey
        ai.prey = None
    for other in world.enemies_of(who):
        if not other.dead and senses.sees(world, who, other):
            senses.notice(world, who, other)
            return other
    return None


def _reaches(world: World, who: Character, prey: Character, weapon: WeaponType | None) -> bool:
    """Is the prey near enough to attack, and on ground that a charge or a slam can carry over?"""
    if weapon is None:
        return _distance(who, prey) <= 3 * RADIUS
    if _distance(who, prey) > weapon.range:
        return False
    if weapon.charge:
        return world.terrain.is_clear_run(who.x, who.y, prey.x, prey.y)
    return not weapon.slam or threats.is_within(world, who, prey, weapon.slam)


def _best_weapon(
    world: World, who: Character, prey: Character
) -> tuple[int | None, WeaponType | None]:
    """Choose the deadliest loaded weapon that reaches, or else the longest, with its slot."""
    best: tuple[int | None, WeaponType | None] = None, None
    best_worth = (False, -1.0)
    for slot, symbol in enumerate(who.inventory):
        weapon = world.items[symbol] if symbol else None
        if isinstance(weapon, WeaponType) and who.ammo >= weapon.ammo_usage:
            reaches = _reaches(world, who, prey, weapon)
            worth = reaches, weapon.damage / max(weapon.use_delay, 0.1) if reaches else weapon.range
            if worth > best_worth:
                best = (slot, weapon)
                best_worth = worth
    return best


def _remedy(world: World, who: Character) -> int | None:
    """Find the slot of something to heal with when badly hurt, or to reload with when dry."""
    hurt = 2 * who.health <= who.kind.max_health
    dry = not who.ammo
    for slot, symbol in enumerate(who.inventory if hurt or dry else ()):
        item = world.items[symbol] if symbol else None
        if isinstance(item, CollectibleType) and ((hurt and item.health) or (dry and item.ammo)):
            return slot
    return None


def _distance(who: Character, other: Character) -> float:
    rise = other.z - who.z
    return sqrt(gap_squared(who.x, who.y, other.x, other.y) + rise * rise)


_CONTROLLERS = {"ENEMY": _hunt, "AI_DUMB": _follow, "BOT": _compete}
