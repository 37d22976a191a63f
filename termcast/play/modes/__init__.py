"""The kinds of game that one player can choose, and the title screen that offers them."""
