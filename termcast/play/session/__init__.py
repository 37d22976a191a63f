"""One player at one terminal: their keys, their menus, and the loop that draws for them."""
