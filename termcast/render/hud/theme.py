"""The colours of everything written on the screen."""

PAPER = 0x000000  # the one colour that every palette has
RAISED = 0x2A2A30
TEXT = 0xECE8DC
FAINT = 0x9494A4
GOLD = 0xFFCC48
RED = 0xFF5A4A
GREEN = 0x7CE070
BLUE = 0x78B8FF
BLOOD = 0xFF2818  # for shapes; as words it would be too dark
