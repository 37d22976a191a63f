"""What a relic does for whoever holds it, as numbers and in words."""

import re
from dataclasses import dataclass

CONDITIONS = {
    "MELEE": "with a melee weapon",
    "RANGED": "with a gun",
    "WOUNDED": "at half health or less",
    "DODGED": "just after a dodge",
    "FOE_WINDING_UP": "while a foe winds up at you",
}
TRIGGERS = {
    "HIT": "each hit",
    "KILL": "each kill",
    "HURT": "being hit",
    "DODGE": "each dodge",
    "EVADE": "each windup that misses you",
}
GIFTS = ("health", "ammo", "armour")

_BONUSES = {
    "power": "{:+}% damage",
    "haste": "{:+}% rate of attack",
    "split": "each attack splits {} ways",
    "range": "{:+g} cells of reach",
    "pierce": "shots go through {} foes",
    "ricochet": "hits jump on to {} foes nearby",
    "knockback": "hits throw foes back {:g} cells",
    "slow": "hits slow foes for {:g} s",
    "ammo_cost": "{:+}% ammo spent",
    "frailty": "{:+}% damage taken",
}
_BLAST_PLACES = {"HURT": "round you", "DODGE": "round you", "KILL": "at the corpse"}


@dataclass(frozen=True)
class Relic:
    """A relic apart from its looks: plain values, which go wherever its holder does."""

    name: str = ""
    choice: str = "relic"  # taking one rules out all that share this
    condition: str = ""  # one of CONDITIONS; the relic does nothing while that is not met

    # Bonuses, which add up over all of a character's relics. The first four are per cent.
    power: int = 0
    haste: int = 0
    ammo_cost: int = 0
    frailty: int = 0
    split: int = 0  # extra copies of an attack, to each side
    range: float = 0
    pierce: int = 0
    ricochet: int = 0
    knockback: float = 0
    slow: float = 0

    # What happens on each trigger.
    trigger: str = ""  # one of TRIGGERS
    health: int = 0
    ammo: int = 0
    armour: int = 0
    blast: float = 0
    blast_damage: int = 30

    @property
    def reacts(self) -> bool:
        """Has it anything to do when it is triggered?"""
        return bool(self.health or self.ammo or self.armour or self.blast)

    @property
    def description(self) -> str:
        """A sentence that says what it does. It is made from the numbers, so it cannot lie."""
        clauses = [
            wording.format(2 * amount + 1 if bonus == "split" else amount)
            for bonus, wording in _BONUSES.items()
            if (amount := getattr(self, bonus))
        ]
        if self.trigger and self.reacts:
            clauses.append(f"{TRIGGERS[self.trigger]} {' and '.join(self._reactions())}")
        text = re.sub(r"(?<![.\d])1 (cell|foe)s", r"1 \1", ", ".join(clauses))
        text = text.replace("-100% ammo", "no ammo")
        if text and self.condition:
            text = f"{CONDITIONS[self.condition]}: {text}"
        return text[:1].upper() + text[1:]

    def _reactions(self) -> list[str]:
        place = _BLAST_PLACES.get(self.trigger, "on the foe")
        blast = [f"sets off a blast of {self.blast_damage} {place}"] if self.blast else []
        return blast + [
            f"{'gives' if amount > 0 else 'costs'} {abs(amount)} {gift}"
            for gift in GIFTS
            if (amount := getattr(self, gift))
        ]
