"""Someone in the world. Players and monsters differ only in who gives their commands."""

from dataclasses import dataclass, field, fields
from enum import StrEnum, auto
from typing import NamedTuple

from termcast.game.angles import direction, from_degrees, tangent
from termcast.game.command import IDLE, Command, ticks_in
from termcast.level.relic import Relic
from termcast.level.sectors import EYE
from termcast.level.symbol_types import CharacterType

Position = tuple[float, float, int]  # x, y and angle

DEFAULT_PLANE = 0.66
HIT_TICKS = ticks_in(0.1)
LONG_AGO = -(10**9)

_WIDEST_VIEW = 160  # degrees; a character may notice more than a flat picture can show
_PLAYER_SPEED, _MONSTER_SPEED = 4.0, 2.0


class Animation(StrEnum):
    """What a character is seen to be doing. Of those that apply, the first is shown."""

    DEATH = auto()
    WINDING_UP = auto()
    HIT = auto()
    USING = auto()
    WALKING = auto()
    IDLE = auto()


class Attack(NamedTuple):
    """An attack that its user is committed to: a windup, and then perhaps a charge."""

    weapon: str
    began_at: int
    strikes_at: int
    target: int | None  # whom it was aimed at

    def step_of_windup(self, now: int, steps: int) -> int:
        """Say how far the windup has come, from 0 to `steps` − 1."""
        length = max(1, self.strikes_at - self.began_at)
        return min((now - self.began_at) * steps // length, steps - 1)


class Knockback(NamedTuple):
    """How a character that has been struck is still to be thrown."""

    angle: int
    cells: float


@dataclass(slots=True)
class AiState:
    """What a computer-driven character remembers between thoughts."""

    controller: str
    plan: Command = IDLE  # held until the next thought
    prey: int | None = None
    sensed_at: int = LONG_AGO  # when the prey was last seen, heard or felt
    attack_at: int = 0  # no sooner
    sidestep: int = 0  # the way round whatever is in the way, or round the prey
    sidestep_until: int = 0
    thought_from: tuple[float, float] = (0, 0)
    bound_for: int | None = None  # the next cell on its way: the only one that it will drop into


@dataclass(eq=False, slots=True)
class Character:
    """A player or a monster. Its times are ticks of the World, and it knows others by number."""

    number: int  # its place in `World.characters`
    symbol: str
    kind: CharacterType
    home: Position  # to respawn at
    is_player: bool
    x: float
    y: float
    angle: int
    health: int
    ammo: int
    score: int
    inventory: list[str | None]
    z: float = 0.0  # of its feet, which are always on the floor of its cell
    z_lag: float = 0.0  # how far above that it still appears, after a step or a drop
    harm_owed: int = 0  # by floors that hurt, in sixtieths of a point of health
    slot: int = 0
    armour: int = 0
    relics: tuple[Relic, ...] = ()
    ai: AiState | None = None
    nickname: str = ""
    colour: int = 0  # of a player, by number
    present: bool = True  # False once a player has left
    last_command: Command = IDLE

    dead: bool = False
    died_at: int = LONG_AGO
    last_hit: int = LONG_AGO
    last_hit_by: int | None = None
    last_use: int = LONG_AGO
    last_used_item: str | None = None
    using_until: int = LONG_AGO
    ready_at: int = LONG_AGO  # to use an item again
    last_auto_use: int = LONG_AGO
    last_scroll: int = LONG_AGO
    attack: Attack | None = None  # while it lasts, no command is obeyed
    knockback: Knockback | None = None
    slowed_until: int = LONG_AGO
    dodged_at: int = LONG_AGO

    cheating: bool = False  # for good, once it has
    invulnerable: bool = False
    ghostly: bool = False  # walks through walls
    puppet: int | None = None  # the character that it has taken over
    last_cheat: str = ""

    speed: float = field(init=False)

    def __post_init__(self) -> None:
        usual = _PLAYER_SPEED if self.is_player else _MONSTER_SPEED
        self.speed = usual if self.kind.speed is None else self.kind.speed

    @classmethod
    def new(
        cls,
        number: int,
        symbol: str,
        kind: CharacterType,
        home: Position,
        is_player: bool,
    ) -> "Character":
        """Make a character as it is declared, standing at its home."""
        x, y, angle = home
        stats = kind.max_health, kind.ammo, kind.score, list(kind.inventory)
        ai = None if is_player or kind.controller == "NONE" else AiState(kind.controller)
        return cls(
            number, symbol, kind, home, is_player, x, y, angle, *stats, relics=kind.relics, ai=ai
        )

    def revive(self) -> None:
        """Put a character back as it was declared. It stays the same object, which others hold."""
        fresh = self.new(self.number, self.symbol, self.kind, self.home, self.is_player)
        fresh.ai = self.ai and AiState(self.ai.controller)
        fresh.cheating = self.cheating
        fresh.nickname = self.nickname
        fresh.colour = self.colour
        for each in fields(self):
            setattr(self, each.name, getattr(fresh, each.name))

    def become(self, symbol: str, kind: CharacterType) -> None:
        """Turn into another kind of monster, at full strength and in the same place."""
        self.symbol = symbol
        self.kind = kind
        self.health = kind.max_health
        self.ammo = kind.ammo
        self.inventory = list(kind.inventory)
        self.slot = 0
        self.relics = kind.relics
        self.attack = None
        self.__post_init__()

    @property
    def name(self) -> str:
        return self.nickname or self.kind.name or ("Player" if self.is_player else self.symbol)

    @property
    def held(self) -> str | None:
        return self.inventory[self.slot]

    @property
    def eye(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z + EYE

    @property
    def dir(self) -> tuple[float, float]:
        return direction(self.angle)

    @property
    def plane_length(self) -> float:
        fov = self.kind.fov
        return tangent(from_degrees(min(fov, _WIDEST_VIEW) / 2)) if fov else DEFAULT_PLANE

    @property
    def plane(self) -> tuple[float, float]:
        """The vector from the middle of the view to its right edge, one cell ahead."""
        dir_x, dir_y = self.dir
        return 0.0 - dir_y * self.plane_length, dir_x * self.plane_length

    def is_slowed(self, now: int) -> bool:
        return now < self.slowed_until

    def step_of_use(self, now: int, steps: int) -> int:
        """Say how far the use of an item has come, from 0 to `steps` − 1."""
        return (now - self.last_use) * steps // (self.using_until - self.last_use)

    def animation(self, now: int) -> Animation:
        if self.dead:
            return Animation.DEATH
        if self.attack:  # before a hit, so that no hail of shots can hide the warning
            return Animation.WINDING_UP if now < self.attack.strikes_at else Animation.WALKING
        if now - self.last_hit < HIT_TICKS:
            return Animation.HIT
        if now < self.using_until:
            return Animation.USING
        moving = self.last_command.forward or self.last_command.strafe
        return Animation.WALKING if moving and self.last_command.speed else Animation.IDLE
