"""The billboards of whatever moves: characters, drops, missiles and sparks."""

from collections.abc import Iterator

from termcast.art.sprites import Picture, Sprite, shipped_sprite
from termcast.game.angles import FULL_TURN, HALF_TURN, bearing
from termcast.game.character import Animation, Character
from termcast.game.missiles import SPARK_TICKS, weapon_of
from termcast.game.world import World
from termcast.render.billboards import GLOWING, Billboard
from termcast.render.looping import frame_at
from termcast.render.sight import Sight, Spot

PLAYER_COLOURS = (0x468CFF, 0xFF5A46, 0xFFD63C, 0x50DC6E, 0xF078FF, 0x46E1EB, 0xFF9628, 0xF0F0F0)

_DEATH_TICKS_PER_FRAME = 6
_EFFECT_SCALES = {"puff": 0.4, "blood": 0.35, "blast": 1.2}
_MISSILE_SCALE = 0.5
_EFFECTS_NO_NEARER = 0.55  # cells: any closer, they would fill the view
_FALL_TICKS = 36
_CORPSE_SHADE, _CORPSES_NO_NEARER = 0.6, 1.2  # the dead must not hide or outshine the living
_SHIPPED_FOLDERS = dict(zip(Animation, ("death", "hit", "use", "walk", "idle"), strict=True))


def actors_in(sight: Sight, world: World) -> list[Billboard]:
    return [*_characters(sight, world), *_drops(sight, world), *_effects(sight, world)]


def picture_of(who: Character, now: int, from_x: float, from_y: float) -> Picture:
    """The frame of its animation, in the view that someone at that point has."""
    animation = who.animation(now)
    views = _sprite_of(who, animation).views
    turned = who.angle - bearing(who.x - from_x, who.y - from_y) - HALF_TURN  # 0: face to face
    frames = views[(turned * len(views) + HALF_TURN) // FULL_TURN % len(views)]
    if animation is Animation.DEATH:
        return frames[min((now - who.died_at) // _DEATH_TICKS_PER_FRAME, len(frames) - 1)]
    if animation is Animation.USING:
        return frames[who.step_of_use(now, len(frames))]
    return frame_at(frames, now + 3 * who.number)  # so that a crowd is out of step


def ink_of(colour: int) -> int:
    """A player's colour, by its number."""
    return PLAYER_COLOURS[colour % len(PLAYER_COLOURS)]


def _characters(sight: Sight, world: World) -> Iterator[Billboard]:
    now, (eye_x, eye_y, _, _) = world.ticks, sight.camera
    for x, y, who in sight.ahead([(who.x, who.y, who) for who in world.characters if who.present]):
        scale = who.kind.scale
        width = scale * _sprite_of(who, who.animation(now)).frames[0].aspect
        if not (spot := sight.spot(x, y, width)):
            continue
        fallen = who.dead and now - who.died_at > _FALL_TICKS
        if not fallen or spot.depth > _CORPSES_NO_NEARER * scale:
            shade, dye = _CORPSE_SHADE if fallen else 1, ink_of(who.colour) * who.is_player
            picture = picture_of(who, now, eye_x, eye_y)
            yield Billboard(spot, picture, scale, 0, shade, not who.dead, dye)


def _drops(sight: Sight, world: World) -> Iterator[Billboard]:
    for x, y, item in sight.ahead([(drop.x, drop.y, drop.item) for drop in world.drops]):
        picture = frame_at(world.items[item].sprite.frames, world.ticks)
        if spot := sight.spot(x, y, picture.aspect):
            yield Billboard(spot, picture, salient=True)


def _effects(sight: Sight, world: World) -> Iterator[Billboard]:
    for missile in world.missiles:
        if bolt := weapon_of(world, missile).projectile:
            picture = frame_at(bolt.frames, world.ticks)
            width = _MISSILE_SCALE * picture.aspect
            if spot := sight.spot(missile.x, missile.y, width, _EFFECTS_NO_NEARER):
                yield _floating(spot, picture, _MISSILE_SCALE)
    for kind, x, y, at in world.sparks:
        frames, scale = shipped_sprite(f"effects/{kind}").frames, _EFFECT_SCALES[kind]
        if spot := sight.spot(x, y, scale, _EFFECTS_NO_NEARER * max(1, 2 * scale)):
            yield _floating(spot, frames[(world.ticks - at) * len(frames) // SPARK_TICKS], scale)


def _floating(spot: Spot, picture: Picture, scale: float) -> Billboard:
    return Billboard(spot, picture, scale, lift=0.45 - scale / 2, shade=GLOWING, salient=True)


def _sprite_of(who: Character, animation: Animation) -> Sprite:
    own = None if animation is Animation.IDLE else getattr(who.kind, animation)
    figure = "hero" if who.is_player else "zombie"
    return (
        own or who.kind.sprite or shipped_sprite(f"sprites/{figure}/{_SHIPPED_FOLDERS[animation]}")
    )
