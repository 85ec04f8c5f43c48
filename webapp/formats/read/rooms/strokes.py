"""The characters that drawings are made of."""

from webapp.formats.write.rooms.pens import EAST, NORTH, SOUTH, WEST

# Each set has a post for every sum of arms: north 1, east 2, south 4 and west 8.
BOX_SETS = (
    " ╵╶└╷│┌├╴┘─┴┐┤┬┼",
    " ╵╶╰╷│╭├╴╯─┴╮┤┬┼",
    " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋",
    " ║═╚║║╔╠═╝═╩╗╣╦╬",
)
_MIXED_WEIGHTS = {
    NORTH + EAST: "┕┖╘╙",
    EAST + SOUTH: "┍┎╒╓",
    NORTH + WEST: "┙┚╛╜",
    SOUTH + WEST: "┑┒╕╖",
    NORTH + EAST + SOUTH: "┝┞┟┠┡┢╞╟",
    NORTH + SOUTH + WEST: "┥┦┧┨┩┪╡╢",
    EAST + SOUTH + WEST: "┭┮┯┰┱┲╤╥",
    NORTH + EAST + WEST: "┵┶┷┸┹┺╧╨",
    NORTH + EAST + SOUTH + WEST: "┽┾┿╀╁╂╃╄╅╆╇╈╉╊╪╫",
}
BOX_ARMS = {
    **{char: arms for box in BOX_SETS for arms, char in enumerate(box) if arms},
    **{char: arms for arms, chars in _MIXED_WEIGHTS.items() for char in chars},
    "║": NORTH + SOUTH,
    "═": EAST + WEST,
}

LEVELS = "-–—─━═╌╍┄┅┈┉"
RARE_LEVELS = "_="  # walls only in a drawing whose top line is made of them
UPRIGHTS = "|¦│┃║╎╏┆┇┊┋"
JOINTS = "".join(char for char in BOX_ARMS if char not in LEVELS + UPRIGHTS)
POSTS = "+oO.:*#@·•∙●○■"
PATH_MARKS = "*.·•∙●○oOxX@#+█░▒▓<>^v←↑→↓"
