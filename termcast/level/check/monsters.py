"""Checks that each monster that hunts has something to attack with."""

from termcast.level.diagnostics import Diagnostic, Diagnostics, Rule
from termcast.level.grid import Grid
from termcast.level.read.legend import Legend
from termcast.level.symbol_types import CharacterType, CollectibleType, WeaponType
from termcast.text import quoted


def check_monsters(grid: Grid, legend: Legend, faults: Diagnostics) -> None:
    """Report each monster that hunts, but has no weapon or too little ammo."""
    for symbol in grid.symbols:
        kind = legend.types.get(symbol)
        if not isinstance(kind, CharacterType) or kind.controller != "ENEMY" or kind.blast:
            continue
        carried = [legend.types.get(item or "") for item in kind.inventory]
        ammo = kind.ammo + sum(item.ammo for item in carried if isinstance(item, CollectibleType))
        costs = [item.ammo_usage for item in carried if isinstance(item, WeaponType)]
        if any(cost <= ammo for cost in costs) or (kind.drop_items and not costs):
            continue  # the latter may pick a weapon up
        problem = "has too little ammo for one shot" if costs else "has no weapon"
        help = (
            f"add a line such as `{symbol}_AMMO {20 * min(costs)}`"
            if costs
            else f"give it one with `{symbol}_0_INVENTORY`, or set `{symbol}_CONTROLLER NONE`"
        )
        message = f"{quoted(symbol)} {problem}, so it can never attack"
        location = grid.location(int((grid.cells == ord(symbol)).argmax()))
        faults.add(Diagnostic(Rule.HARMLESS_MONSTER, message, help, location))
