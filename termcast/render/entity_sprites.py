"""Chooses a billboard for each thing in view: characters, props, drops, projectiles and sparks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np

from termcast.art.sprites import Bitmap, Sprite, frame_at, shipped_sprite
from termcast.game import relics
from termcast.game.angles import HALF_TURN, QUARTER_TURN, bearing, compass_point
from termcast.game.character import Animation, Character
from termcast.game.entities import Barrel
from termcast.game.projectiles import SPARK_TICKS
from termcast.game.world import World
from termcast.level.grid import SPAWNS
from termcast.level.model import Level
from termcast.level.symbol_types import BillboardType, RelicType
from termcast.render.billboards import GLOWING, Billboard
from termcast.render.visibility import ScreenPosition, Visibility
from termcast.render.windup_marks import windup_marks

# Far, in Oklab, from the main colours of every shipped monster.
PLAYER_COLOURS = (0xFF28FF, 0x00AA96, 0xA028FF, 0xAA7014, 0xF5AAFF, 0x009600, 0xB4468C, 0x00788C)

_ANGLES = {facing: turns * QUARTER_TURN for turns, facing in enumerate(SPAWNS)}
_SOUTH = _ANGLES["S"]
_DEATH_TICKS_PER_FRAME = 6
_EFFECT_SCALES = {"puff": 0.4, "blood": 0.35, "blast": 1.2, "dust": 0.45, "arc": 0.35}
_PROJECTILE_SCALE = 0.5
_EFFECTS_NO_NEARER = 0.55  # cells: any closer, they would fill the view
_FALL_TICKS = 36
_FEW_PROPS = 100  # it is quicker to try so many than to search the map for those near the view
_CORPSE_SHADE = 0.6  # the dead must not outshine the living
_CORPSES_NO_NEARER = 1.2  # cells; nor must they hide them
_SHIPPED_FOLDERS = dict(
    zip(Animation, ("death", "idle", "hit", "use", "walk", "idle"), strict=True)
)


@dataclass(slots=True)
class _Prop:
    """A billboard of the grid that never moves or vanishes."""

    x: float
    y: float
    code: int  # of its symbol
    kind: BillboardType


def entities_in(visibility: Visibility, world: World, viewer: Character) -> list[Billboard]:
    """List the billboards of everything in view that can move or vanish."""
    return [
        *_characters(visibility, world, viewer),
        *_drops(visibility, world, viewer),
        *_props(visibility, world, visibility.ahead(world.barrels.values())),
        *_effects(visibility, world),
        *windup_marks(visibility, world),
    ]


def bitmap_of(who: Character, now: int, from_x: float, from_y: float) -> Bitmap:
    """Choose the picture of a character that someone at `from_x`, `from_y` sees now."""
    animation = who.animation(now)
    frames = _view_of(_sprite_of(who, animation), who.angle, who.x - from_x, who.y - from_y)
    return _frame_of(who, animation, frames, now)


def _frame_of(who: Character, animation: Animation, frames: tuple[Bitmap, ...], now: int) -> Bitmap:
    if animation is Animation.DEATH:
        return frames[min((now - who.died_at) // _DEATH_TICKS_PER_FRAME, len(frames) - 1)]
    if animation is Animation.WINDING_UP and who.attack:
        return frames[who.attack.step_of_windup(now, len(frames))]
    if animation is Animation.USING:
        return frames[who.step_of_use(now, len(frames))]
    return frame_at(frames, now + 3 * who.number)  # so that a crowd is out of step


def standing_bitmap(who: Character) -> Bitmap:
    """Give a picture of a character that is standing still."""
    return _sprite_of(who, Animation.IDLE).frames[0]


def _view_of(sprite: Sprite, angle: int, dx: float, dy: float) -> tuple[Bitmap, ...]:
    """Choose the frames to show of a thing that faces `angle`, at `dx`, `dy` from the viewer."""
    if len(views := sprite.views) == 1:
        return views[0]
    turned = angle - bearing(dx, dy) - HALF_TURN  # 0: face to face
    return views[compass_point(turned, len(views))]


def _bitmap_at(
    visibility: Visibility, world: World, sprite: Sprite, x: float, y: float, angle: int = _SOUTH
) -> Bitmap:
    """Choose the picture that the viewer now sees of a looping sprite at `x`, `y`."""
    if len(views := sprite.views) == 1:
        return frame_at(views[0], world.ticks)
    eye = visibility.camera
    return frame_at(_view_of(sprite, angle, x - eye.x, y - eye.y), world.ticks)


def ink_of(colour: int) -> int:
    """Give the RGB colour of the player whose colour has that number."""
    return PLAYER_COLOURS[colour % len(PLAYER_COLOURS)]


def _characters(visibility: Visibility, world: World, viewer: Character) -> Iterator[Billboard]:
    now = world.ticks
    eye = visibility.camera
    for who in visibility.ahead(world.characters):
        if who is viewer or not who.present:
            continue
        scale, animation = who.kind.scale, who.animation(now)
        sprite = _sprite_of(who, animation)
        if not (spot := visibility.spot(who.x, who.y, scale * sprite.frames[0].aspect)):
            continue
        fallen = who.dead and now - who.died_at > _FALL_TICKS
        if not fallen or spot.depth > _CORPSES_NO_NEARER * scale:
            frames = _view_of(sprite, who.angle, who.x - eye.x, who.y - eye.y)
            yield Billboard(
                spot,
                _frame_of(who, animation, frames, now),
                scale,
                z=who.z + who.z_lag,
                shade=_CORPSE_SHADE if fallen else 1,
                salient=not who.dead,
                dye=ink_of(who.colour) if who.is_player else 0,
                is_figure=not who.dead,
                character=who.number,
            )
        if who.is_slowed(now) and not who.dead:  # ice round its feet
            ice = shipped_sprite("effects/ice").frames[0]
            nearer = replace(spot, depth=spot.depth - 0.01)
            yield Billboard(nearer, ice, scale, who.z + who.z_lag, GLOWING)


def _drops(visibility: Visibility, world: World, viewer: Character) -> Iterator[Billboard]:
    for drop in visibility.thinned(visibility.ahead(world.drops), attrgetter("item")):
        x, y, item = drop.x, drop.y, world.items[drop.item]
        is_relic = isinstance(item, RelicType)
        if isinstance(item, RelicType) and not relics.may_take(world, viewer, item):
            continue
        bitmap = _bitmap_at(visibility, world, item.sprite, x, y)
        if spot := visibility.spot(x, y, bitmap.aspect):
            z = world.terrain.floor_at(x, y)
            yield Billboard(spot, bitmap, z=z, shade=GLOWING if is_relic else 1, salient=True)


def _props(
    visibility: Visibility, world: World, props: Iterable[_Prop | Barrel]
) -> Iterator[Billboard]:
    for prop in props:
        x, y, kind = prop.x, prop.y, prop.kind
        bitmap = _bitmap_at(visibility, world, kind.sprite, x, y, _ANGLES[kind.facing])
        if spot := visibility.spot(x, y, kind.scale * bitmap.aspect):
            z = world.foot_of(kind, x, y)
            yield Billboard(spot, bitmap, kind.scale, z, GLOWING if kind.light else 1)


def _effects(visibility: Visibility, world: World) -> Iterator[Billboard]:
    for projectile in world.projectiles:
        if bolt := world.weapon(projectile.weapon).projectile:
            x, y = projectile.x, projectile.y
            bitmap = _bitmap_at(visibility, world, bolt, x, y, projectile.angle)
            width = _PROJECTILE_SCALE * bitmap.aspect
            if spot := visibility.spot(x, y, width, _EFFECTS_NO_NEARER):
                yield _floating(spot, bitmap, _PROJECTILE_SCALE, projectile.z)
    for kind, x, y, z, at in world.sparks:
        frames = shipped_sprite(f"effects/{kind}").frames
        scale = _EFFECT_SCALES[kind]
        if spot := visibility.spot(x, y, scale, _EFFECTS_NO_NEARER * max(1, 2 * scale)):
            yield _floating(spot, frames[(world.ticks - at) * len(frames) // SPARK_TICKS], scale, z)


def _floating(spot: ScreenPosition, bitmap: Bitmap, scale: float, z: float) -> Billboard:
    """Make a glowing billboard whose middle is at the height `z`."""
    return Billboard(spot, bitmap, scale, z - 0.05 - scale / 2, shade=GLOWING, salient=True)


def _sprite_of(who: Character, animation: Animation) -> Sprite:
    own: Sprite | None = None if animation is Animation.IDLE else getattr(who.kind, animation)
    if sprite := own or who.kind.sprite:
        return sprite
    figure = "hero" if who.is_player else "zombie"
    return shipped_sprite(f"sprites/{figure}/{_SHIPPED_FOLDERS[animation]}")


class Props:
    """Finds the billboards of a level that never move or vanish."""

    def __init__(self, level: Level) -> None:
        self._level = level
        barrels = level.where(BillboardType, having="max_health")
        self._has_prop = level.where(BillboardType) & ~barrels
        self._kinds = {ord(s): t for s, t in level.legend.items() if isinstance(t, BillboardType)}
        has_few = self._has_prop.sum() <= _FEW_PROPS
        self._few = self._within(np.s_[0:, 0:]) if has_few else None

    def billboards(self, visibility: Visibility, world: World) -> Iterator[Billboard]:
        near = visibility.ahead(self._within(visibility.box()) if self._few is None else self._few)
        near = visibility.thinned(near, attrgetter("code"))
        included = [p for p in near if p.kind.difficulty == "easy" or world.rules.includes(p.kind)]
        yield from _props(visibility, world, included)
        if placed := self._level.placed:
            for x, y, sprite in visibility.thinned(visibility.ahead(placed), attrgetter("sprite")):
                bitmap = _bitmap_at(visibility, world, sprite, x, y)
                if spot := visibility.spot(x, y, bitmap.aspect):
                    yield Billboard(spot, bitmap, z=world.terrain.floor_at(x, y))

    def _within(self, box: tuple[slice, slice]) -> list[_Prop]:
        """List the props in part of the map, so that the rest costs nothing."""
        down, across = box
        rows, columns = found = self._has_prop[box].nonzero()
        x, y = columns + (across.start + 0.5), rows + (down.start + 0.5)
        codes = self._level.cells[box][found].tolist()
        return list(map(_Prop, x.tolist(), y.tolist(), codes, map(self._kinds.__getitem__, codes)))
