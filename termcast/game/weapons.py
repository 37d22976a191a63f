"""Uses the item in hand, and carries an attack through its windup to its blow."""

from termcast.game import blasts, firing, inventory, relics, threats
from termcast.game.ai import senses
from termcast.game.aiming import Victim, target_of
from termcast.game.character import Attack, Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import TICKS_PER_SECOND, ticks_in
from termcast.game.events import Event, EventKind
from termcast.game.hit_effects import strike
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType

_LONGEST_USE = ticks_in(0.45)  # of the animation, however slow the item


def use_held(world: World, who: Character) -> None:
    """Attack with the item in hand, or spend it, if its user is ready."""
    symbol = who.held
    if world.ticks < who.ready_at:
        return
    if symbol is None:
        if who.kind.blast:
            blasts.light_fuse(world, who)
    elif not isinstance(item := world.items[symbol], WeaponType):
        if inventory.spend(world, who, who.slot):
            _recover(world, who, symbol, item.use_delay)
    elif who.ammo >= item.ammo_usage:
        _begin_attack(world, who, symbol, item)
    elif not who.last_command.use:
        world.events.append(Event(EventKind.NO_AMMO, who.x, who.y, who.number, item=symbol))


def advance_attack(world: World, who: Character, attack: Attack) -> None:
    """Take an attack on by one tick. It strikes once its windup is over."""
    if world.ticks < attack.strikes_at:
        return
    weapon = world.weapon(attack.weapon)
    if world.ticks == attack.strikes_at:
        _announce(world, EventKind.SHOT, who, attack.weapon, weapon)
        senses.hear_shot(world, who, loud=weapon.ammo_usage > 0)
    if weapon.charge:
        if _charge_on(world, who, attack, weapon):
            return
    elif weapon.slam:
        _slam(world, who, weapon)
    else:
        firing.fire(world, who, attack.weapon)
    who.attack = None
    _note_evasion(world, who, attack, weapon)
    rate = relics.percent(world, who, "haste") / (200 if who.is_slowed(world.ticks) else 100)
    _recover(world, who, attack.weapon, weapon.use_delay / rate)


def _begin_attack(world: World, who: Character, symbol: str, weapon: WeaponType) -> None:
    rounds, hundredths = divmod(weapon.ammo_usage * relics.percent(world, who, "ammo_cost", 0), 100)
    if hundredths and world.rng.below(100) < hundredths:
        rounds += 1
    who.ammo = max(0, who.ammo - rounds)
    windup = ticks_in(weapon.windup)
    target = None
    if windup:
        _announce(world, EventKind.WINDUP, who, symbol, weapon)
        faced = target_of(world, who)
        target = faced.entity.number if faced and isinstance(faced.entity, Character) else None
    who.last_used_item = symbol
    who.attack = Attack(symbol, world.ticks, world.ticks + windup, target)
    advance_attack(world, who, who.attack)


def _announce(
    world: World, what: EventKind, who: Character, symbol: str, weapon: WeaponType
) -> None:
    sound = weapon.windup_sound if what is EventKind.WINDUP else weapon.use_sound
    world.events.append(Event(what, who.x, who.y, who.number, None, symbol, sound))


def _charge_on(world: World, who: Character, attack: Attack, weapon: WeaponType) -> bool:
    """Take one tick's stride of a charge. Return whether the charge goes on."""
    stride = weapon.charge / TICKS_PER_SECOND
    x, y = who.x, who.y
    dx, dy = who.dir
    world.bodies.move(who, x + dx * stride, y + dy * stride)
    victims = [
        other
        for other in _victims_within(world, who, threats.CHARGE_REACH)
        if (other.x - who.x) * dx + (other.y - who.y) * dy > 0
    ]
    for victim in victims:
        strike(world, victim, weapon.damage, who, weapon)
    is_stopped = 2 * gap_squared(x, y, who.x, who.y) < stride * stride
    return not (victims or is_stopped) and threats.charge_left(world, attack) > stride


def _slam(world: World, who: Character, weapon: WeaponType) -> None:
    blasts.raise_dust(world, who, weapon.slam)
    for victim in _victims_within(world, who, weapon.slam):
        strike(world, victim, weapon.damage, who, weapon)


def _victims_within(world: World, who: Character, radius: float) -> list[Victim]:
    living = (other for other in world.vulnerable_to(who) if other is not who and not other.dead)
    marks: list[Victim] = [*living, *world.barrels.values()]
    return [other for other in marks if threats.is_within(world, who, other, radius)]


def _note_evasion(world: World, who: Character, attack: Attack, weapon: WeaponType) -> None:
    """Tell the target of a windup if it has missed them. A projectile is still on its way."""
    if attack.target is None or weapon.projectile:
        return
    target = world.characters[attack.target]
    if (target.last_hit, target.last_hit_by) != (world.ticks, who.number):
        world.events.append(Event(EventKind.EVADE, target.x, target.y, target.number, who.number))


def _recover(world: World, who: Character, symbol: str, seconds: float) -> None:
    delay = max(1, ticks_in(seconds))
    who.last_use = world.ticks
    who.last_used_item = symbol
    who.ready_at = world.ticks + delay
    who.using_until = world.ticks + min(delay, _LONGEST_USE)
