"""The names that scripts and key bindings give to the parts of a Command."""

from collections.abc import Collection

from termcast.game.command import CHEATS, TURN_RATE, Command

AXES = {  # each field's actions for −1 and 1
    "forward": ("back", "forward"),
    "strafe": ("strafe-left", "strafe-right"),
    "turn": ("turn-left", "turn-right"),
    "scroll": ("previous-item", "next-item"),
}
SWITCHES = ("sprint", "use", "interact", "drop")
SLOTS = tuple(f"slot-{number}" for number in range(1, 10))
ACTIONS = (*(action for pair in AXES.values() for action in pair), *SWITCHES, *SLOTS, *CHEATS)


def command_for(held: Collection[str]) -> Command:
    """Opposite actions cancel."""
    axes = {field: (plus in held) - (minus in held) for field, (minus, plus) in AXES.items()}
    return Command(
        forward=axes["forward"],
        strafe=axes["strafe"],
        sprint="sprint" in held and bool(axes["forward"] or axes["strafe"]),
        turn=axes["turn"] * TURN_RATE,
        use="use" in held,
        interact="interact" in held,
        drop="drop" in held,
        slot=next((slot for slot, action in enumerate(SLOTS) if action in held), None),
        scroll=axes["scroll"],
        cheat=next((cheat for cheat in CHEATS if cheat in held), ""),
    )


def actions_in(command: Command) -> list[str]:
    """The actions of a command, but for the amounts of its turn and speed."""
    named = [
        pair[amount > 0]
        for field, pair in AXES.items()
        if (amount := getattr(command, field)) and (field != "turn" or abs(amount) == TURN_RATE)
    ]
    named += [switch for switch in SWITCHES if getattr(command, switch)]
    named += [] if command.slot is None else [SLOTS[command.slot]]
    return named + [command.cheat] * bool(command.cheat)
