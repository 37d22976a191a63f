"""What each kind of place is made of, and who lives there. Pictures go by their file's name."""

from typing import NamedTuple


class Masonry(NamedTuple):
    """A wall, and two pictures that suit it."""

    wall: str
    lamp: str
    ornament: str


class Theme(NamedTuple):
    nouns: str  # for its title, as are its epithets
    epithets: str
    masonry: tuple[Masonry, Masonry, Masonry]  # the usual, another, and that of yards and caves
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


_STONE = Masonry("stone.png", "sconce", "banner.png")
_BRICK = Masonry("brick.png", "sconce", "banner.png")
_CHALK = Masonry("chalk.png", "lantern.png", "sea_glass.png")
_SANDSTONE = Masonry("sandstone.png", "window.png", "banner.png")
_SEWER = Masonry("sewer.png", "waterfall", "grate.png")
_MOSS = Masonry("moss.png", "waterfall", "grate.png")
_METAL = Masonry("metal.png", "gears", "brass.png")
_WOOD = Masonry("wood.png", "window.png", "shelf.png")

THEMES = (
    Theme(
        nouns="Keep Bastion Barracks Citadel Garrison",
        epithets="Fallen Grey Silent Broken Last Sleepless",
        masonry=(_STONE, _BRICK, _SANDSTONE),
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
        rooms="hall hall nave gallery gallery yard yard rampart store pit cloister",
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
        epithets="Dusty Forbidden Whispering Unread Endless Mouldering",
        masonry=(Masonry("shelf.png", "window.png", "wood.png"), _WOOD, _SANDSTONE),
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
        rooms="hall store store gallery gallery dome theatre nave cloister",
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
        epithets="Reeking Green Choked Dripping Black Forgotten",
        masonry=(_SEWER, Masonry("brick.png", "sconce", "brass.png"), _MOSS),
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
        rooms="canal canal pool pool cave cave pit gallery hall dome",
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
        epithets="Burning Red Ashen Roaring Iron Sunken",
        masonry=(
            Masonry("basalt.png", "lava", "gears"),
            _METAL,
            Masonry("basalt.png", "lava", "brass.png"),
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
        rooms="canal pool pool gallery gallery store cave hall dais nave",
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
        epithets="Hollow Restless Cold Nameless Violet Weeping",
        masonry=(
            Masonry("crypt.png", "rune", "skulls.png"),
            Masonry("sandstone.png", "sconce", "skulls.png"),
            Masonry("cliff.png", "sconce", "skulls.png"),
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
        rooms="nave nave dome dais pit store cave hall cloister gallery",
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
        epithets="Drowned Salt Wrecked Smugglers' Ebbing Foggy",
        masonry=(
            Masonry("stone.png", "sconce", "barnacles.png"),
            Masonry("wood.png", "window.png", "beam.png"),
            Masonry("cliff.png", "waterfall", "barnacles.png"),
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
        rooms="dock dock yard rampart store store cave gallery hall pond",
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
        epithets="White Windy Leaning Tidal Pale Shining",
        masonry=(_CHALK, _METAL, Masonry("slate.png", "lantern.png", "mosaic.png")),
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
        rooms="dome dome gallery gallery rampart theatre dais pond nave hall",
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
        epithets="Overgrown Hanging Walled Quiet Thorny Golden",
        masonry=(_CHALK, _SANDSTONE, Masonry("hedge.png", "waterfall", "moss.png")),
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
        rooms="yard maze maze cloister cloister pond rampart nave dome hall",
        landmarks="ziggurat tower basilica",
        monsters="ZHHGCOJ",
        furniture="yyt",
        litter="n",
        hanging="l",
        plant="T",
        monument="t",
    ),
)
