"""Lists each kind of place's textures, rooms and monsters. Pictures go by their file names."""

from typing import NamedTuple


class WallSet(NamedTuple):
    """A wall texture, and a lamp and an ornament that suit it."""

    wall: str
    lamp: str
    ornament: str


class Theme(NamedTuple):
    """A kind of place, such as a keep or a sewer, which a whole level is built as."""

    nouns: str  # for its title, as are its adjectives
    adjectives: str
    wall_sets: tuple[WallSet, WallSet, WallSet]  # the usual, another, and that of yards and caves
    cracked: str  # the usual wall, where it is a secret door
    trim: str  # of pillars, beams and ledges
    stacks: str
    floors: tuple[str, ...]
    inlay: str
    ground: str  # out of doors
    ceiling: str
    liquid: str
    liquid_hurts: bool
    skies: tuple[str, ...]
    light: int  # per cent
    music: str
    rooms: str  # its designs; one that is named twice comes twice as often
    landmarks: str
    monsters: str  # by their symbols, as are its props
    furniture: str
    litter: str
    hanging: str
    plant: str
    monument: str


_STONE = WallSet("stone.png", "sconce", "banner.png")
_BRICK = WallSet("brick.png", "sconce", "banner.png")
_CHALK = WallSet("chalk.png", "lantern.png", "sea_glass.png")
_SANDSTONE = WallSet("sandstone.png", "window.png", "banner.png")
_SEWER = WallSet("sewer.png", "waterfall", "grate.png")
_MOSS = WallSet("moss.png", "waterfall", "grate.png")
_METAL = WallSet("metal.png", "gears", "brass.png")
_WOOD = WallSet("wood.png", "window.png", "shelf.png")
_LIMEWASH = WallSet("limewash.png", "limewash_lantern.png", "waterfall")
_GLAZE = WallSet("glaze.png", "glaze_lantern.png", "waterfall")
_COPPER = WallSet("copper.png", "copper_lantern.png", "copper_porthole.png")
_LAPIS = WallSet("lapis.png", "lapis_lantern.png", "lapis_porthole.png")

THEMES = (
    Theme(
        nouns="Keep Bastion Barracks Citadel Garrison",
        adjectives="Fallen Grey Silent Broken Last Sleepless",
        wall_sets=(_STONE, _BRICK, _SANDSTONE),
        cracked="stone_cracked.png",
        trim="sandstone.png",
        stacks="wood.png",
        floors=("flagstones.png", "cobbles.png", "planks.png"),
        inlay="carpet.png",
        ground="grass.png",
        ceiling="beams.png",
        liquid="water.png",
        liquid_hurts=False,
        skies=("dusk.png", "night.png"),
        light=80,
        music="music.wav",
        rooms="hall guardroom guardroom nave gallery ring yard rampart store pit cloister",
        landmarks="tower basilica",
        monsters="ZGGHJJB",
        furniture="bbet",
        litter="x",
        hanging="+",
        plant="T",
        monument="t",
    ),
    Theme(
        nouns="Library Archive Scriptorium Stacks College",
        adjectives="Dusty Forbidden Whispering Unread Endless Mouldering",
        wall_sets=(WallSet("shelf.png", "window.png", "wood.png"), _WOOD, _SANDSTONE),
        cracked="shelf_odd.png",
        trim="marble.png",
        stacks="shelf.png",
        floors=("planks.png", "marble.png", "tiles.png"),
        inlay="carpet.png",
        ground="grass.png",
        ceiling="beams.png",
        liquid="water.png",
        liquid_hurts=False,
        skies=("night.png",),
        light=80,
        music="music.wav",
        rooms="colonnade ring store store gallery gallery dome theatre nave cloister",
        landmarks="basilica rotunda",
        monsters="ZGGCCJH",
        furniture="eey",
        litter="n",
        hanging="+",
        plant="y",
        monument="=",
    ),
    Theme(
        nouns="Sewers Cistern Drains Sluices Undercroft",
        adjectives="Reeking Green Choked Dripping Black Forgotten",
        wall_sets=(_SEWER, WallSet("brick.png", "sconce", "brass.png"), _MOSS),
        cracked="sewer_cracked.png",
        trim="brick.png",
        stacks="metal.png",
        floors=("cobbles.png", "slate.png", "deck.png"),
        inlay="iron.png",
        ground="cobbles.png",
        ceiling="vault.png",
        liquid="slime.png",
        liquid_hurts=True,
        skies=("night.png",),
        light=72,
        music="music.wav",
        rooms="canal canal pool baths cave cave pit gallery colonnade ring",
        landmarks="rotunda ziggurat",
        monsters="ZZHHOOGB",
        furniture="bb[",
        litter=",,x",
        hanging="l",
        plant=",",
        monument="f",
    ),
    Theme(
        nouns="Forge Furnace Smeltery Crucible Works",
        adjectives="Burning Red Ashen Roaring Iron Sunken",
        wall_sets=(
            WallSet("basalt.png", "lava", "gears"),
            _METAL,
            WallSet("basalt.png", "lava", "brass.png"),
        ),
        cracked="basalt_cracked.png",
        trim="brick.png",
        stacks="brass.png",
        floors=("flagstones.png", "iron.png", "embers.png"),
        inlay="deck.png",
        ground="embers.png",
        ceiling="vault.png",
        liquid="lava.png",
        liquid_hurts=True,
        skies=("dusk.png",),
        light=82,
        music="music.wav",
        rooms="canal pool baths baths gallery store cave guardroom dais nave",
        landmarks="ziggurat rotunda",
        monsters="ZHGCCBBO",
        furniture="aaf[",
        litter="x",
        hanging="&l",
        plant="f",
        monument="f",
    ),
    Theme(
        nouns="Crypt Ossuary Catacombs Sepulchre Barrow",
        adjectives="Hollow Restless Cold Nameless Violet Weeping",
        wall_sets=(
            WallSet("crypt.png", "rune", "skulls.png"),
            WallSet("sandstone.png", "sconce", "skulls.png"),
            WallSet("cliff.png", "sconce", "skulls.png"),
        ),
        cracked="crypt_cracked.png",
        trim="marble.png",
        stacks="skulls.png",
        floors=("bone_tiles.png", "slate.png", "cobbles.png"),
        inlay="marble.png",
        ground="grass.png",
        ceiling="vault.png",
        liquid="slime.png",
        liquid_hurts=True,
        skies=("night.png",),
        light=74,
        music="music.wav",
        rooms="nave colonnade ring dais pit store cave baths cloister gallery",
        landmarks="basilica ziggurat",
        monsters="ZZZHCCJB",
        furniture="UUt",
        litter="xxn",
        hanging="l",
        plant="U",
        monument="t",
    ),
    Theme(
        nouns="Harbour Wharf Quays Shipyard Moorings",
        adjectives="Drowned Salt Wrecked Smugglers' Ebbing Foggy",
        wall_sets=(
            WallSet("stone.png", "sconce", "barnacles.png"),
            WallSet("wood.png", "window.png", "beam.png"),
            WallSet("cliff.png", "waterfall", "barnacles.png"),
        ),
        cracked="stone_cracked.png",
        trim="beam.png",
        stacks="beam.png",
        floors=("deck.png", "planks.png", "cobbles.png"),
        inlay="deck.png",
        ground="sand.png",
        ceiling="beams.png",
        liquid="sea.png",
        liquid_hurts=False,
        skies=("storm.png", "dawn.png"),
        light=86,
        music="music_spire.wav",
        rooms="dock dock yard rampart store ruin cave gallery guardroom pond",
        landmarks="tower ziggurat",
        monsters="ZGGHOOJ",
        furniture="b[[$",
        litter="~",
        hanging="(l",
        plant="~",
        monument="$",
    ),
    Theme(
        nouns="Spire Lighthouse Observatory Belfry Lantern",
        adjectives="White Windy Leaning Tidal Pale Shining",
        wall_sets=(_CHALK, _METAL, WallSet("slate.png", "lantern.png", "mosaic.png")),
        cracked="chalk_cracked.png",
        trim="mosaic.png",
        stacks="brass.png",
        floors=("slate.png", "tiles.png", "marble.png"),
        inlay="mosaic.png",
        ground="flagstones.png",
        ceiling="slate.png",
        liquid="sea.png",
        liquid_hurts=False,
        skies=("storm.png", "dusk.png"),
        light=84,
        music="music_spire.wav",
        rooms="dome ring gallery gallery rampart theatre dais pond nave colonnade",
        landmarks="tower rotunda",
        monsters="ZGGCJJOB",
        furniture="y[t=",
        litter="n",
        hanging="l",
        plant="y",
        monument="^",
    ),
    Theme(
        nouns="Gardens Abbey Orchard Terraces Priory",
        adjectives="Overgrown Hanging Walled Quiet Thorny Golden",
        wall_sets=(_CHALK, _SANDSTONE, WallSet("hedge.png", "waterfall", "moss.png")),
        cracked="chalk_cracked.png",
        trim="sandstone.png",
        stacks="hedge.png",
        floors=("tiles.png", "flagstones.png", "marble.png"),
        inlay="sand.png",
        ground="grass.png",
        ceiling="beams.png",
        liquid="water.png",
        liquid_hurts=False,
        skies=("dawn.png", "dusk.png"),
        light=88,
        music="music_spire.wav",
        rooms="yard maze ruin ruin cloister pond rampart nave dome baths",
        landmarks="ziggurat tower basilica",
        monsters="ZHHGCOJ",
        furniture="yyt",
        litter="n",
        hanging="l",
        plant="T",
        monument="t",
    ),
    Theme(
        nouns="Baths Springs Fountains Grotto Spa",
        adjectives="Steaming Emerald Echoing Still Brimming Tepid",
        wall_sets=(_GLAZE, _LIMEWASH, _LIMEWASH),
        cracked="glaze_cracked.png",
        trim="marble.png",
        stacks="marble.png",
        floors=("tiles.png", "marble.png", "flagstones.png"),
        inlay="mosaic.png",
        ground="sand.png",
        ceiling="vault.png",
        liquid="water.png",
        liquid_hurts=False,
        skies=("sunrise.png", "dawn.png"),
        light=88,
        music="music_spire.wav",
        rooms="baths baths pool canal colonnade dome ring cloister pond",
        landmarks="rotunda basilica",
        monsters="ZZHOOCB",
        furniture="yyt",
        litter="n~",
        hanging="l",
        plant="y",
        monument="t",
    ),
    Theme(
        nouns="Engines Boilers Clockwork Mill Pumps",
        adjectives="Copper Ticking Seized Thundering Rusted Tireless",
        wall_sets=(_COPPER, _METAL, WallSet("brick.png", "sconce", "gears")),
        cracked="copper_cracked.png",
        trim="brass.png",
        stacks="boiler.png",
        floors=("iron.png", "deck.png", "slate.png"),
        inlay="planks.png",
        ground="cobbles.png",
        ceiling="beams.png",
        liquid="red_tide.png",
        liquid_hurts=True,
        skies=("tempest.png", "storm.png"),
        light=84,
        music="music_spire.wav",
        rooms="store guardroom guardroom gallery gallery pit canal ring rampart",
        landmarks="tower ziggurat",
        monsters="HGOOJBB",
        furniture="a[[b",
        litter="x",
        hanging="&l",
        plant="[",
        monument="f",
    ),
    Theme(
        nouns="Orrery Planetarium Temple Vault Sanctum",
        adjectives="Starry Midnight Azure Dreaming Turning Moonlit",
        wall_sets=(_LAPIS, _CHALK, _LAPIS),
        cracked="lapis_cracked.png",
        trim="marble.png",
        stacks="shelf.png",
        floors=("marble.png", "slate.png", "tiles.png"),
        inlay="carpet.png",
        ground="flagstones.png",
        ceiling="slate.png",
        liquid="sea.png",
        liquid_hurts=False,
        skies=("night.png",),
        light=84,
        music="music.wav",
        rooms="dome dais theatre colonnade colonnade nave ring ruin gallery",
        landmarks="rotunda tower basilica",
        monsters="ZHHCCCJ",
        furniture="=te",
        litter="n",
        hanging="+",
        plant="t",
        monument="^",
    ),
)
