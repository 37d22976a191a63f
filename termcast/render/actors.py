"""The billboards of whatever moves: characters, drops, missiles and sparks."""

from functools import lru_cache

import numpy as np

from termcast.art.sprites import Colour, Picture, Sprite, shipped_sprite
from termcast.game.angles import FULL_TURN, HALF_TURN, bearing
from termcast.game.character import Animation, Character
from termcast.game.missiles import SPARK_TICKS
from termcast.game.world import World
from termcast.level.types import WeaponType
from termcast.render.atlas import Atlas
from termcast.render.billboards import Billboard
from termcast.render.camera import Camera
from termcast.render.scenery import TICKS_PER_FRAME

PLAYER_COLOURS: tuple[Colour, ...] = (
    *((70, 140, 255), (255, 90, 70), (255, 214, 60), (80, 220, 110)),
    *((240, 120, 255), (70, 225, 235), (255, 150, 40), (240, 240, 240)),
)

_DEATH_TICKS_PER_FRAME = 6
_EFFECT_SCALES = {"puff": 0.4, "blood": 0.35, "blast": 1.2}
_MISSILE_SCALE = 0.5
_EFFECTS_NO_NEARER = 0.55  # cells: any closer, they would fill the view
_SHIPPED_FOLDERS = dict(zip(Animation, ("death", "hit", "use", "walk", "idle"), strict=True))


def actors_in_view(
    world: World, viewer: Character, camera: Camera, atlas: Atlas
) -> list[Billboard]:
    (dir_x, dir_y), spread = camera.dir, float(camera.lens.offsets[-1])

    def ahead(x: float, y: float, nearest: float = 0.0) -> bool:
        dx, dy = x - camera.x, y - camera.y
        depth = dx * dir_x + dy * dir_y
        return depth > nearest and abs(dy * dir_x - dx * dir_y) < depth * spread + 4

    found = []
    for who in world.characters:
        if who is not viewer and who.present and ahead(who.x, who.y):
            texture = atlas.number(picture_of(who, world.ticks, camera.x, camera.y))
            found.append(Billboard(who.x, who.y, who.kind.scale, texture, salient=not who.dead))
    for drop in world.drops:
        if ahead(drop.x, drop.y):
            texture = atlas.number(_looping(world.items[drop.item].sprite.frames, world.ticks))
            found.append(Billboard(drop.x, drop.y, 1, texture, salient=True))
    for missile in world.missiles:
        weapon = world.items[missile.weapon]
        if (
            isinstance(weapon, WeaponType)
            and weapon.projectile
            and ahead(missile.x, missile.y, _EFFECTS_NO_NEARER)
        ):
            texture = atlas.number(_looping(weapon.projectile.frames, world.ticks))
            found.append(_floating(missile.x, missile.y, _MISSILE_SCALE, texture))
    for kind, x, y, at in world.sparks:
        if ahead(x, y, _EFFECTS_NO_NEARER * max(1, 2 * _EFFECT_SCALES[kind])):
            frames = shipped_sprite(f"effects/{kind}").frames
            texture = atlas.number(frames[(world.ticks - at) * len(frames) // SPARK_TICKS])
            found.append(_floating(x, y, _EFFECT_SCALES[kind], texture))
    return found


def picture_of(who: Character, now: int, from_x: float, from_y: float) -> Picture:
    """The frame of its animation, in the view that someone at that point has."""
    animation = who.animation(now)
    views = _sprite_of(who, animation).views
    turned = who.angle - bearing(who.x - from_x, who.y - from_y) - HALF_TURN  # 0: face to face
    frames = views[(turned * len(views) + HALF_TURN) // FULL_TURN % len(views)]
    if animation is Animation.DEATH:
        picture = frames[min((now - who.died_at) // _DEATH_TICKS_PER_FRAME, len(frames) - 1)]
    elif animation is Animation.USING:
        picture = frames[(now - who.last_use) * len(frames) // (who.using_until - who.last_use)]
    else:
        picture = _looping(frames, now + 3 * who.number)  # so that a crowd is out of step
    return (
        _dyed(picture, PLAYER_COLOURS[who.colour % len(PLAYER_COLOURS)])
        if who.is_player
        else picture
    )


def _sprite_of(who: Character, animation: Animation) -> Sprite:
    own = None if animation is Animation.IDLE else getattr(who.kind, animation.value)
    shipped = f"sprites/{'hero' if who.is_player else 'zombie'}/{_SHIPPED_FOLDERS[animation]}"
    return own or who.kind.sprite or shipped_sprite(shipped)


def _looping(frames: tuple[Picture, ...], ticks: int) -> Picture:
    return frames[ticks // TICKS_PER_FRAME % len(frames)]


def _floating(x: float, y: float, scale: float, texture: int) -> Billboard:
    return Billboard(x, y, scale, texture, lift=0.45 - scale / 2, glows=True, salient=True)


@lru_cache(maxsize=2048)
def _dyed(picture: Picture, colour: Colour) -> Picture:
    """Pure magentas become shades of the colour."""
    pixels = picture.pixels.copy()
    red, green, blue, _ = pixels.transpose(2, 0, 1)
    cloth = (red == blue) & (green == 0)
    pixels[cloth, :3] = red[cloth, None].astype(np.uint16) * np.array(colour, np.uint16) // 255
    return Picture(pixels, picture.aspect)
