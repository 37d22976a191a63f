"""The colours of the keep and the spire.

Walls and floors stay in the middle tones. The lightest are kept for whatever moves or can be
picked up, so that those stand out by lightness alone, even where hue is lost.
"""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Ramp(NamedTuple):
    """The five tones of one material, darkest first."""

    deep: Colour
    shade: Colour
    base: Colour
    light: Colour
    glint: Colour

    def shifted(self, steps: int) -> "Ramp":
        """Return the same material in more light, or in less if `steps` is negative."""
        return Ramp(*(self[min(max(tone + steps, 0), 4)] for tone in range(5)))


def _rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def _colours(codes: str) -> tuple[Colour, ...]:
    return tuple(map(_rgb, codes.split()))


def _ramp(codes: str) -> Ramp:
    return Ramp(*_colours(codes))


INK = _rgb("1c1420")

# Shadows lean towards violet and highlights towards yellow, as they do by firelight.
BRICK = _ramp("5c322e 823f33 9c4e39 b66645 d88c54")
STONE = _ramp("3c4256 525c74 66728a 7f8ca2 a0abbb")
SANDSTONE = _ramp("6c4e38 8e6a44 a68050 bc9760 d6b67c")
MOSSY_STONE = _ramp("38403e 505a52 646e62 7b8573 98a088")
MOSS = _ramp("27402c 365a30 4a7236 648c40 8aac52")
WOOD = _ramp("42281f 633d27 7f5130 9a683b b8854c")
IRON = _ramp("25252f 383a48 4d5262 697082 949cac")
PATINA = _ramp("293c44 3c565e 4c6c72 638689 88a8a6")
PAVING = _ramp("4a413f 5a504b 655a53 70655b 807467")
CLAY = _ramp("503a34 63453b 6f5042 7c604c 8c7058")
OLD_OAK = _ramp("392820 4d3527 5b402d 674a33 78583b")
SOOT = _ramp("292733 34323f 3e3c4a 4b4857 5b5766")
SEWER = _ramp("34443e 54685c 6a8070 829884 a0b09a")
CRYPT = _ramp("2c2442 4a3c68 64529a 7c6aae 9888c4")
BASALT = _ramp("2a2628 4c4446 645a5a 7c706c 988a82")
WATER = _ramp("1a3c46 1e4c56 265c64 347078 5c9c9c")
TURF = _ramp("27402c 2f4e30 385a34 44683a 587c44")
LAVA = _ramp("541c18 8c2818 a43018 c4481c e06c24")
WINE = _ramp("3c1820 58202a 6c2830 803438 94683c")
PALE_MARBLE = _ramp("625e6c 7e7a88 928e98 a6a2a8 bab6b6")
SLIME = _ramp("24481c 3c7818 58a01c 7cc428 b4e44c")

CHALK = _ramp("586064 94988e b0b2a4 bec0b0 d2d2c0")
CLIFF = _ramp("485456 5c6866 727c76 889088 a0a69a")
SLATE = _ramp("222e44 324462 405878 4c688a 6484a4")
WORN_SLATE = _ramp("343c4a 404a58 4a5666 546274 687688")
KELP = _ramp("1e3638 2e4c4a 3c5e58 4c7066 648878")
VERDIGRIS = _ramp("1c4444 2a605c 3a8074 529c88 7cbca0")
BRASS = _ramp("483c20 6e5c2c 927a38 b09848 ccb868")
SHORE = _ramp("74644c 8c7a58 9c8a64 ac9a70 c0b490")
DRIFTWOOD = _ramp("383836 4c4a44 625e54 6c685c 807a6c")
SEA = _ramp("0c1c48 102c68 184488 3878b4 c8e8f0")
RED_TIDE = _ramp("48081c b80c24 f02830 ff7850 fff0c8")

# One material for each level of the spire.
LIMEWASH = _ramp("6c5030 b08c50 c8a460 d4b46c e8d090")
GLAZE = _ramp("143c40 287470 34887c 409888 74c4ac")
OLD_COPPER = _ramp("301418 6c3430 8c483c a45c44 d89460")
LAPIS = _ramp("141848 384490 4458ac 546cc0 a0b0e8")
WHITE_PAINT = _ramp("504858 a8a0a8 c8c0c0 d8d0cc ece8e0")
RED_PAINT = _ramp("401418 7c2420 a0302c b04034 d06858")

STEEL = _ramp("4c566e 7e8ca6 b0bed0 d8e2ec ffffff")
GOLD = _ramp("7c4a16 c4841c f2b92c ffde5c fff8c0")
FIRE = _ramp("a82c1c e8541c ff9426 ffd648 fffbd8")
CRIMSON = _ramp("4e1424 821c2c b42a34 e0443e ff8268")
AZURE = _ramp("1e2c66 2c52ac 4486e4 7cc0fc d0f0ff")
LEAF = _ramp("1c4a30 2c7a3a 4cac44 8cd858 d0f48c")
VIOLET = _ramp("3a1e56 643490 9a52c8 cc88f0 f0ccff")
BONE = _ramp("6c6058 a89a84 d6caac f0e8d0 fffef4")
MARBLE = _ramp("5c5a6c 8c8a9a b8b4bc dad6d4 f4f0e8")
COPPER = _ramp("6a3420 a0542a cc7a38 eca458 ffd090")
ROT = _ramp("3c6440 70a850 a0d468 c8ec8c ecffc0")
SKIN = _ramp("84483c c47c5c eca87c fccca0 ffe8cc")
SAND = _ramp("80644c ccb088 f0dcb0 fff4d8 fffef4")
SAFFRON = _ramp("9c5414 eca820 ffd440 fff08c fff8c0")
SPECTRE = _ramp("1c5860 40b8ac 78e8d0 bcfce8 f0fff8")
FROST = _ramp("2c52ac 4486e4 7cc0fc d0f0ff ffffff")
SEA_GLASS = _ramp("146058 209888 48c8a8 a0ecd0 f0fff0")
CORAL = _ramp("8c2c3c e85860 ff8c8c ffbcb0 ffe8dc")
MUSSEL = _ramp("241c64 4034b0 6054e8 948cfc ccc8ff")
OILSKIN = _ramp("80280c d04c10 fc7418 ffa040 ffcc80")

TUNIC = _ramp("7d007d be00be ff00ff ff00ff ff00ff")
"""The engine swaps pure magentas for each player's own colour, so nothing else may use them."""

# Whatever stands against a sky: near hills, towers, far hills, clouds and their lit edges.
NIGHT_HAZE = _ramp("1e2850 28346c 3c5090 5468a8 8498cc")
DUSK_HAZE = _ramp("3c2c54 54386c 905478 d87c84 f8b48c")
STORM_HAZE = _ramp("18303c 243c48 2c5460 485c68 7c949c")
TEMPEST_HAZE = _ramp("18142c 241c3c 2c2850 4c3c6c 8c78ac")
DAWN_HAZE = _ramp("34587c 5c6488 5488a4 e8b0a4 ffe4c4")

RUNE_GLOW = _colours("3c9ca0 44a8aa 4cb4b4")
"""Steps small enough to read as breathing, though they loop twice a second."""

AURORA = _colours("102838 1c5450 389878")  # from its faint top to its hem

# Each sky runs from the zenith down to the horizon.
NIGHT_SKY = _colours("28306c 344484 445c9c 5c7cb4")
STARLIT_SKY = _colours("080818 0c0c24 141430 20203c")
DUSK_SKY = _colours("503c80 84508c bc6480 e48c6c")
STORM_SKY = _colours("28343c 384c54 506c70 78948c")
TEMPEST_SKY = _colours("201830 342850 503c70 745890")
DAWN_SKY = _colours("5c88b8 88a8c4 d4b8b4 f8cc98")
