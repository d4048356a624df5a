"""The slash commands' own wording: their descriptions, options and menus."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from discord import Interaction, app_commands
from pydantic import TypeAdapter

from bot.engine.modes import HouseRules, Mode
from bot.engine.rules import MAX_MINUTES
from bot.ui import rulebook, standings

_Command = TypeVar("_Command", bound=Callable[..., Any])
_HOUSE_RULES = TypeAdapter(HouseRules)

COMMANDS = {
    "war": "Play War, the card game",
    "war play": "Challenge someone, play the computer, or open a lobby",
    "war table": "Bring this channel's table down to the bottom",
    "war resign": "Leave this channel's match",
    "war rules": "How to play",
    "war verify": "Check that a finished match was dealt fairly",
    "leaderboard": "This server's best War players",
    "stats": "A player's War record",
    "forget-me": "Delete everything that this bot knows about you",
    "war-admin": "Manage War in this server",
    "war-admin end": "Close this channel's match, with no result",
    "war-admin settings": "Show or change this server's settings",
    "war-admin reset-leaderboard": "Delete all of this server's results and ratings",
}
_DESCRIPTIONS = {
    "opponent": "Who to challenge. Pick me to play the computer; leave it out to open a lobby",
    "mode": "Which kind of War",
    "rounds": "Most cards after this many rounds wins; 0 plays to the last card",
    "minutes": f"Most cards after this many minutes wins, up to {MAX_MINUTES}",
    "face_down": "How many cards go face down in a war",
    "ranking": "Which card wins",
    "pickup": "Where winnings go",
    "out_of_cards": "What happens to a player who is short of cards in a war",
    "ties": "Which ties start a war, with three or more players",
    "decks": "One deck or two",
    "half_deck": "Deal only half the cards",
    "swap": "Swap piles whenever one runs out",
    "wilds": "How many wild cards each player gets",
    "match": "The match's id, from its summary. Leave it out for this channel's latest",
    "by": "What to rank by",
    "period": "Which matches count",
    "player": "Whose record. Leave it out for your own",
    "allow_channel": "Add a channel to those where War may be played, with its threads",
    "remove_channel": "Take a channel off that list. An empty list allows them all",
    "ping_after": "Seconds before a player who keeps others waiting is pinged",
    "sit_in_after": "Seconds before the computer sits in for them",
    "close_after": "Seconds without a click before a match closes",
    "pictures": "Draw the table as a picture",
    "keep_wars": "Also post each war's summary as its own message",
    "reset": "Go back to the defaults first",
}
_MENUS: dict[str, Mapping[Any, str]] = {
    "mode": {mode: f"{rulebook.MODE_NAMES[mode]}: {rulebook.MODE_PITCHES[mode]}" for mode in Mode},
    "by": standings.MEASURES,
    "period": standings.PERIODS,
    # A rule that is on or off needs no menu.
    **{
        rule: choices
        for rule, choices in rulebook.CHOICES.items()
        if not isinstance(next(iter(choices)), bool)
    },
}


def worded(command: _Command) -> _Command:
    """Give a command's options their descriptions, menus and hyphenated names."""
    names = [name for name in command.__annotations__ if name in _DESCRIPTIONS]
    menus = {
        name: [
            app_commands.Choice(name=words.rstrip("."), value=getattr(value, "value", value))
            for value, words in _MENUS[name].items()
        ]
        for name in names
        if name in _MENUS
    }
    app_commands.describe(**{name: _DESCRIPTIONS[name] for name in names})(command)
    app_commands.rename(**{name: name.replace("_", "-") for name in names})(command)
    app_commands.choices(**menus)(command)
    return command


def house_rules(interaction: Interaction) -> HouseRules:
    """The house rules among a command's options."""
    given = {name.replace("-", "_"): value for name, value in interaction.namespace}
    return _HOUSE_RULES.validate_python(given)
