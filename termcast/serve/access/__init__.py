"""Who may come in: keys, invite codes and bans."""
