"""The help on every online screen."""

HELP: tuple[str, ...] = (
    "# Finding an opponent",
    "One of you hosts a game, or runs dnd-arena serve, and the other joins that address. Each "
    "picks a team and presses Start Game. With no room you meet the next player who waits; with a "
    "room, only the friend who gives the same one.",
    "# The game that you play",
    "Either of you may ask for a map or an objective. If you ask for different ones, the server "
    "tosses a coin.",
    "# A rematch",
    "After a match, f offers one or accepts it. You swap seats, and the score goes on. Start Game "
    "in the lobby does the same, so you can change your team first.",
    "# The clocks",
    "Unless the server says otherwise, you have three minutes for each order and thirty seconds "
    "for a defence. The line under the battle shows what is left. A late order loses the match; "
    "for a late defence, the likeliest one is played.",
    "# If you are cut off",
    "The game reconnects by itself. If you quit, start it again to go back to your seat. You have "
    "two minutes, and your opponent sees that you are away.",
    "# Fair dice",
    "The server rolls every die from a secret seed, and promises that seed at the start by its "
    "hash. At the end your game checks every roll, and saves the match under Replays.",
)
