from tests.support.ssh import needs_ssh

pytestmark = needs_ssh


def test_the_map_shows_friends_does_not_pause_and_closes_at_a_hit(host):
    server = host("--define", "FRIENDLY_FIRE TRUE", "--define", "p_DAMAGE 10")
    ada, bob = server.join("ada"), server.join("bob")
    ada.until("bob has joined", also=[bob]).send("\r/start\r")
    ada.until(lambda: "Gathering" not in ada.screen.text(), also=[bob])
    bob.send("m")
    bob.until("Not paused. Health 100", also=[ada]).until("& ada", also=[ada])
    ada.send(" ")
    bob.until("Ammo", also=[ada])
    assert "Health 100" not in bob.screen.text()
