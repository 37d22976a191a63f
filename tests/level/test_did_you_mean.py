"""An author's natural guess is answered with the line that was meant, and with nothing else."""

import pytest

from tests.support.maps import CAST, HEADER

MONSTER = "11111\n1E0Y1\n11111"
ZONED = "11111\n1E001\n11111\nZONES\n\n..h"
GATED = "11!1111\n1E0D0AX\n1111111"
SWITCH = CAST, "!_TYPE SWITCH"


@pytest.mark.parametrize(
    ("grid", "lines", "guess", "meant"),
    [
        (MONSTER, [CAST, "Y_SPEED 1"], "Y_WEAPON j", "Y_0_INVENTORY j"),
        (MONSTER, [CAST], "Y_WEAPON j", "Y_0_INVENTORY j"),
        (MONSTER, [CAST, "Y_LIKE Z"], "WEAPON p", "0_INVENTORY p"),
        (MONSTER, [CAST, "Y_LIKE Z"], "0_INVENTORY pistol", "0_INVENTORY [pistol]"),
        (MONSTER, [CAST, "Y_LIKE Z"], "Y_DAMAGE 30", "z_DAMAGE 30"),
        (MONSTER, [CAST, "Y_LIKE Z"], "Y_HEALTH 30", "Y_MAX_HEALTH 30"),
        (MONSTER, ["Y_LIKE [hound]"], "Y_DAMAGE 30", "[teeth]_DAMAGE 30"),
        (MONSTER, [], "Y_LIKE [Hound]", "Y_LIKE [hound]"),
        (MONSTER, [CAST], "Y LIKE Z", "Y_LIKE Z"),
        (MONSTER, [CAST, "Y_LIKE Z"], "D_KEY K", "D_KEY k"),
        (ZONED, [], "ZONE h CEILING 2", "ZONE_h_CEILING 2"),
        (MONSTER, [CAST, "Y_LIKE Z"], "Y_HP 30", "Y_MAX_HEALTH 30"),
        (MONSTER, [CAST, "Y_0_INVENTORY j"], "Y_TYPE monster", "Y_TYPE CHARACTER"),
        (MONSTER, ["Y_HARD FALSE"], "Y_KIND BILLBOARD", "Y_TYPE BILLBOARD"),
        (MONSTER, ["Y_TYPE BILLBOARD"], "Y_SOLID FALSE", "Y_HARD FALSE"),
        (MONSTER, ["Y_LIKE Z"], "IMPORT assets/cast.legend", CAST),
        (MONSTER, ["Y_LIKE Z"], "INCLUDE assets/cast", CAST),
        (MONSTER, ["Y_LIKE Z"], "assets/cast.legend", CAST),
        (GATED, [CAST, "!_LIKE 1"], "X_NEXT map.cub", "X_MAP_PATH map.cub"),
        (GATED, [CAST, "!_LIKE 1"], "X_MAP_PATH map", "X_MAP_PATH map.cub"),
        (GATED, [*SWITCH, "!_SENDS gate"], "D_AWAITS gaet", "D_AWAITS gate"),
        (GATED, [*SWITCH, "!_SENDS gate", "A_AWAITS gate"], "D_AWAITS gat", "D_AWAITS gate"),
        (GATED, [*SWITCH, "!_SENDS go"], "D_AWAITS og", "D_AWAITS go"),
        (GATED, [*SWITCH, "D_AWAITS gate"], "!_OPENS gate", "!_SENDS gate"),
        (ZONED, [], "ZONE_h_HEIGHT 2", "ZONE_h_CEILING 2"),
        (ZONED, [], "h_CEILING 2", "ZONE_h_CEILING 2"),
        (ZONED, [], "ZONE_h_CEILING sky", "ZONE_h_C sky"),
        (ZONED, [], "ZONE_h_FLOOR assets/floors/lava.png", "ZONE_h_F assets/floors/lava.png"),
        (ZONED, [], "ZONE_h_F 0.25", "ZONE_h_FLOOR 0.25"),
    ]
    + [
        (ZONED, ["ZONE_h_LIGHT 1"], guess, meant)
        for guess, meant in [
            ("MUSIC assets/sounds/music.wav", "BACKGROUND_SOUND assets/sounds/music.wav"),
            ("TUNE assets/sounds/music.wav", "BACKGROUND_SOUND assets/sounds/music.wav"),
            ("SKY assets/skies/dusk", "SKY assets/skies/dusk.png"),
            ("SKY skies/dusk.png", "SKY assets/skies/dusk.png"),
            ("SKY dusk", "SKY assets/skies/dusk.png"),
            ("HEALTH 150", "MAX_HEALTH 150"),
        ]
    ],
)
def test_the_help_names_the_line_that_was_meant(shop, grid, lines, guess, meant):
    (fault,) = shop.check(grid, *lines, guess).diagnostics
    assert f"`{meant}`" in fault.help
    assert shop.rules(grid, *lines, meant) == []


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("key", ["NO", "EA", "C"])
def test_a_value_with_no_key_is_given_the_key_that_is_missing(shop, key, strict):
    (line,) = (line for line in HEADER.splitlines() if line.startswith(key))
    header = HEADER.replace(f"{key} ", "")
    (fault,) = shop.check(header=header, strict=strict).diagnostics
    assert f"`{line}`" in fault.help


@pytest.mark.parametrize("marker", ["ZONE", "ZONE:", "[ZONES]", "# ZONES", "HEIGHTS", "\nzone", ""])
def test_a_slip_in_the_line_zones_is_one_fault(shop, marker):
    (fault,) = shop.check(ZONED.replace("ZONES\n", f"{marker}\n."), "ZONE_h_LIGHT 1").diagnostics
    assert fault.severity == "error" and "`ZONES`" in fault.help


def test_a_key_of_another_type_does_not_list_every_key(shop):
    for lines in (["Y_TYPE CHARACTER", "Y_DAMAGE 3"], ["Y_TYPE CHARACTER", "Y_HANG TRUE"]):
        (fault,) = shop.check(MONSTER, *lines).diagnostics
        assert fault.help.count(",") < 4
