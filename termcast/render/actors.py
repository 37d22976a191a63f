"""The billboards of whatever moves: characters, drops, missiles and sparks."""

from termcast.art.sprites import Picture, Sprite, shipped_sprite
from termcast.game.angles import FULL_TURN, HALF_TURN, bearing
from termcast.game.character import Animation, Character
from termcast.game.missiles import SPARK_TICKS, weapon_of
from termcast.game.world import World
from termcast.render.atlas import Atlas
from termcast.render.billboards import GLOWING, Billboard
from termcast.render.camera import Camera
from termcast.render.pixels import Floats
from termcast.render.scenery import TICKS_PER_FRAME

PLAYER_COLOURS = (0x468CFF, 0xFF5A46, 0xFFD63C, 0x50DC6E, 0xF078FF, 0x46E1EB, 0xFF9628, 0xF0F0F0)

_DEATH_TICKS_PER_FRAME = 6
_EFFECT_SCALES = {"puff": 0.4, "blood": 0.35, "blast": 1.2}
_MISSILE_SCALE = 0.5
_EFFECTS_NO_NEARER = 0.55  # cells: any closer, they would fill the view
_FALL_TICKS = 36
_CORPSE_SHADE, _CORPSES_NO_NEARER = 0.6, 1.2  # the dead must not hide or outshine the living
_SHIPPED_FOLDERS = dict(zip(Animation, ("death", "hit", "use", "walk", "idle"), strict=True))


def actors_in_view(
    world: World, viewer: Character, camera: Camera, wall_depths: Floats, atlas: Atlas
) -> list[Billboard]:
    lens, (dir_x, dir_y), depths = camera.lens, camera.dir, wall_depths.tolist()

    def shows(x: float, y: float, look: Sprite, scale: float = 1, nearest: float = 0.1) -> bool:
        """Is any of it in front of the walls? Most of a level's actors are not."""
        dx, dy = x - camera.x, y - camera.y
        if (depth := dx * dir_x + dy * dir_y) < nearest:
            return False
        middle = lens.width / 2 + (dy * dir_x - dx * dir_y) * lens.focal / depth
        half = scale * look.frames[0].aspect * lens.focal / depth / 2 + 1
        return depth < max(
            depths[max(0, int(middle - half)) : max(0, int(middle + half))], default=0
        )

    found, now = [], world.ticks
    for who in (who for who in world.characters if who is not viewer and who.present):
        fallen = who.dead and now - who.died_at > _FALL_TICKS
        look, scale = _sprite_of(who, who.animation(now)), who.kind.scale
        if shows(who.x, who.y, look, scale, _CORPSES_NO_NEARER * scale if fallen else 0.1):
            texture = atlas.number(picture_of(who, now, camera.x, camera.y))
            shade = _CORPSE_SHADE if fallen else 1
            dye = ink_of(who.colour) if who.is_player else 0
            found.append(Billboard(who.x, who.y, scale, texture, 0, shade, not who.dead, dye))
    for drop in world.drops:
        if shows(drop.x, drop.y, look := world.items[drop.item].sprite):
            found.append(
                Billboard(drop.x, drop.y, 1, atlas.number(_looping(look.frames, now)), salient=True)
            )
    for missile in world.missiles:
        bolt = weapon_of(world, missile).projectile
        if bolt and shows(missile.x, missile.y, bolt, _MISSILE_SCALE, _EFFECTS_NO_NEARER):
            found.append(
                _floating(
                    missile.x, missile.y, _MISSILE_SCALE, atlas.number(_looping(bolt.frames, now))
                )
            )
    for kind, x, y, at in world.sparks:
        look, scale = shipped_sprite(f"effects/{kind}"), _EFFECT_SCALES[kind]
        if shows(x, y, look, scale, _EFFECTS_NO_NEARER * max(1, 2 * scale)):
            picture = look.frames[(now - at) * len(look.frames) // SPARK_TICKS]
            found.append(_floating(x, y, scale, atlas.number(picture)))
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
    return picture


def ink_of(colour: int) -> int:
    """A player's colour, by its number."""
    return PLAYER_COLOURS[colour % len(PLAYER_COLOURS)]


def _sprite_of(who: Character, animation: Animation) -> Sprite:
    own = None if animation is Animation.IDLE else getattr(who.kind, animation)
    figure = "hero" if who.is_player else "zombie"
    return (
        own or who.kind.sprite or shipped_sprite(f"sprites/{figure}/{_SHIPPED_FOLDERS[animation]}")
    )


def _looping(frames: tuple[Picture, ...], ticks: int) -> Picture:
    return frames[ticks // TICKS_PER_FRAME % len(frames)]


def _floating(x: float, y: float, scale: float, texture: int) -> Billboard:
    return Billboard(x, y, scale, texture, lift=0.45 - scale / 2, shade=GLOWING, salient=True)
