"""Writes the warnings of attacks that are about to land, and the caption of a relic."""

from collections.abc import Callable

from termcast.game.angles import HALF_TURN, QUARTER_TURN, bearing, turn_between
from termcast.game.character import Character
from termcast.game.dodges import DODGE_ACTIONS
from termcast.game.inventory import relic_faced
from termcast.game.threats import Threat, ThreatKind, sides_with_room, threats_to
from termcast.game.world import World
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.windup_marks import COLOURS
from termcast.text import displayable, fit_words, width_of, wrap

_NAMES = {ThreatKind.AIMED: "SHOT", ThreatKind.CHARGE: "CHARGE", ThreatKind.SLAM: "SLAM"}
_MOST_WARNINGS = 2
_AHEAD = QUARTER_TURN // 3
_WIDEST_CAPTION = 56  # columns


def draw_warnings(
    frame: Frame, world: World, who: Character, key_for: Callable[[str], str]
) -> None:
    """Warn of each attack that will strike the player, for as long as they stay in its way.

    A warning is also a clock: its colour drains away as the windup runs out.
    """
    soonest: dict[str, Threat] = {}
    for threat in threats_to(world, who):
        soonest.setdefault(_warning(world, who, threat, key_for), threat)
    top = frame.size.rows * 7 // 10  # over the floor, where it hides no marksman on a ledge
    for line, (words, threat) in enumerate(list(soonest.items())[:_MOST_WARNINGS], top):
        text = f" {fit_words(words, frame.size.columns - 2)} "
        attack = threat.attacker.attack
        assert attack
        left = len(text) - attack.step_of_windup(world.ticks, len(text))
        column, colour = (frame.size.columns - width_of(text)) // 2, COLOURS[threat.kind]
        frame.write(column, line, text[:left], theme.PAPER, colour)
        frame.write(column + width_of(text[:left]), line, text[left:], colour, theme.PAPER)


def _warning(world: World, who: Character, threat: Threat, key_for: Callable[[str], str]) -> str:
    attacker = threat.attacker
    off = turn_between(who.angle, bearing(attacker.x - who.x, attacker.y - who.y))
    name = _NAMES[threat.kind]
    if abs(off) > HALF_TURN - QUARTER_TURN // 2:
        name += " from behind"
    elif abs(off) > _AHEAD:
        name += " from the left" if off < 0 else " from the right"
    if threat.kind is ThreatKind.SLAM:
        return f"{name}! Get away"
    if QUARTER_TURN // 2 < abs(off) <= HALF_TURN - QUARTER_TURN // 2:  # a dodge would stay in line
        return f"{name}! Walk on"
    if not (sides := sides_with_room(world, who)):
        return f"{name}! No room to dodge: take cover"
    keys = [key_for(action) for action, side in DODGE_ACTIONS.items() if side in sides]
    dodge_keys = " or ".join(f"[{key}]" for key in keys if key)
    return f"{name}! Dodge with {dodge_keys}" if dodge_keys else f"{name}! Step aside"


def draw_relic(frame: Frame, world: World, who: Character, row: int) -> None:
    """Name the relic that the player faces, and say what it does."""
    if not (relic := relic_faced(world, who)):
        return
    columns = frame.size.columns
    copies = sum(held.name == relic.name for held in who.relics)
    title = relic.name + (f" (adds to the {copies} you have)" if copies else "")
    lines = [(fit_words(displayable(title), columns - 2), theme.GOLD)]
    lines += [
        (line, theme.TEXT) for line in wrap(relic.description, min(_WIDEST_CAPTION, columns - 2))
    ]
    if not who.relics:
        lines.append((fit_words("Walk into one relic to choose it", columns - 2), theme.FAINT))
    for line, (text, ink) in enumerate(lines, row):
        frame.write((columns - width_of(text) - 2) // 2, line, f" {text} ", ink, theme.PAPER)
