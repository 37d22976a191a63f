"""A level that another process has read plays and looks just as one that is read here."""

import numpy as np

from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.play.modes.descent import Descent
from termcast.render.renderer import Renderer
from termcast.serve.visits.loader import SharedArt


def view_of(level):
    world = World(level, GameRules())
    return Renderer(level).view(world, world.player, 80, 44).pixels


def test_a_packed_level_is_the_same_level_and_shares_its_art():
    level = Descent(seed=5, depth=4).first
    for art, is_shared in ((SharedArt([level]), True), (SharedArt([]), False)):
        twin = art.unpack(art.pack(level))
        assert np.array_equal(view_of(twin), view_of(level)) and twin.exits == level.exits
        assert (twin.floor is level.floor) == is_shared
