"""Where the letters of other alphabets are on a keyboard, for terminals that do not say."""

# The three rows of letters, as X.Org's keyboard tables have them. A space is a key to pass over.
_US = ("qwertyuiop[]", "asdfghjkl", "zxcvbnm")
_LAYOUTS = {
    "Russian": ("йцукенгшщзхъ", "фывапролд", "ячсмить"),
    "Ukrainian and Belarusian": ("        ў  ї", " і", ""),
    "Greek": (" ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
    "Georgian": ("ქწერტყუიოპ", "ასდფგჰჯკლ", "ზხცვბნმ"),
    "Hebrew": ("  קראטוןםפ", "שדגכעיחלך", "זסבהנמצ"),
    "Arabic": ("ضصثقفغعهخحجد", "شسيبلاتنم", "ئءؤر ىة"),
    "Persian": ("           چ", "  ی", "ظطز ذ پ"),
    "Thai": ("ๆไำพะัีรนยบล", "ฟหกดเ้่าส", "ผปแอิืท"),
}

PLACES = {
    letter: place
    for layout in _LAYOUTS.values()
    for letters, places in zip(layout, _US, strict=True)
    for letter, place in zip(letters, places, strict=False)
    if letter != " "
}
HEBREW_LETTERS = frozenset("".join(_LAYOUTS["Hebrew"]).replace(" ", ""))
HEBREW_W = "'"  # no letter, so it means that place only among Hebrew ones
