from tests.support.ssh import needs_ssh
from tools.emulator import placements, stored_images

pytestmark = needs_ssh


def test_each_player_has_their_own_picture_and_finds_it_again(host):
    server = host("--public")
    ada, bob = server.join("ada"), server.join("bob", key=None)
    for name in ("quadrants", "pixels"):
        ada.pump(0.2)
        ada.send("v")
        ada.until(f"Picture: {name}", also=[bob])
    ada.until(lambda: placements(ada.screen), also=[bob])
    assert (ada.quit(), stored_images(bob.screen)) == ([], [])
    ada.screen.feed("\x1b[?47h")
    assert stored_images(ada.screen) == []
    again = server.join("ada")
    again.until(lambda: placements(again.screen))


def test_the_hosts_choice_of_octants_does_not_vouch_for_a_visitors_terminal(host):
    visitor = host("--public", "--picture", "octants").join("ada")
    visitor.until("Showing blocks, not octants")
    assert max(visitor.screen.text()) <= "░"
