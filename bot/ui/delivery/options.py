"""The slash commands' own wording: their descriptions, options and menus."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial, wraps
from typing import Any

from discord import app_commands

from bot.engine.computer import Level
from bot.engine.house_rules import HOUSE_RULES
from bot.engine.modes import Mode
from bot.engine.rule_parameters import gather_house_rules, spread_house_rules
from bot.ui.delivery.command_sync import Phrase, localised
from bot.ui.frames import computers, rule_words
from bot.ui.i18n import N_, Languages, Translator
from bot.ui.i18n.languages import own_name
from cogs.standings import screens as standings

_Callback = Callable[..., Awaitable[None]]

AUTOMATIC = "auto"
COMMANDS = {
    "war": N_("Play War, the card game"),
    "war play": N_("Challenge someone, play the computer, or open a lobby"),
    "war daily": N_("Play today's deal, which is the same for everyone"),
    "war tournament": N_("Open a knockout tournament, or see this channel's bracket"),
    "war table": N_("Bring this channel's table down to the bottom"),
    "war resign": N_("Leave this channel's match"),
    "war rules": N_("How to play"),
    "war verify": N_("Check that a finished match was dealt fairly"),
    "leaderboard": N_("This server's best War players"),
    "stats": N_("A player's War record"),
    "forget-me": N_("Delete everything that this bot knows about you"),
    "war-admin": N_("Manage War in this server"),
    "war-admin end": N_("Close this channel's match, with no result"),
    "war-admin settings": N_("Show or change this server's settings"),
    "war-admin reset-leaderboard": N_("Delete all of this server's results and ratings"),
    "war-admin remove-player": N_("Take one member off this server's boards"),
    "war-admin void": N_("Take one match off this server's boards"),
    "war-admin seasons": N_("Announce each month's winners, and give the champion a role"),
    "war-admin save-variant": N_("Keep the rules of this channel's latest match under a name"),
    "war-admin delete-variant": N_("Delete one of this server's variants"),
}
# By name or, where one command means something else by it, by that command and the name.
_OPTIONS = {
    "variant": N_("One of this server's saved variants"),
    "name": N_("The variant's name"),
    "starts_in": N_("Minutes until it starts by itself, up to a week"),
    "season": N_("A month, such as 2026-11"),
    "channel": N_("Where each month's winners are announced"),
    "role": N_("A role for the month's champion. Leave it out for none"),
    "off": N_("Stop announcing them"),
    "void match": N_("The match's id, from its summary"),
    "remove-player player": N_("Who to remove. For someone who has left, paste their user id"),
    "opponent": N_("Who to challenge. Pick me to play the computer; leave it out to open a lobby"),
    "mode": N_("Which kind of War"),
    "level": N_("How well the computer plays"),
    "match": N_("The match's id, from its summary. Leave it out for this channel's latest"),
    "by": N_("What to rank by"),
    "period": N_("Which matches count"),
    "player": N_("Whose record. Leave it out for your own"),
    "allow_channel": N_("Add a channel to those where War may be played, with its threads"),
    "remove_channel": N_("Take a channel off that list. An empty list allows them all"),
    "ping_after": N_("Seconds before a player who keeps others waiting is pinged"),
    "sit_in_after": N_("Seconds before the computer sits in for them"),
    "close_after": N_("Seconds without a click before a match closes"),
    "shot_clock": N_(
        "With three or more people, seconds before play goes on without one; 0 for none"
    ),
    "language": N_("The language of public messages"),
    "pictures": N_("Draw the table as a picture"),
    "keep_wars": N_("Also post each war's summary as its own message"),
    "clear": N_("Forget one saved house rule"),
    "reset": N_("Go back to the defaults first"),
}


def with_house_rules(command: _Callback) -> Any:
    """An option for each house rule. The command gets them together, as `house`."""

    @wraps(command)
    async def gathered(cog: object, interaction: object, **options: Any) -> None:
        await command(cog, interaction, **gather_house_rules(options))

    kinds = {
        name: (str if issubclass(rule.kind, str) else rule.kind) | None
        for name, rule in HOUSE_RULES.items()
    }
    return spread_house_rules(command, gathered, kinds)


def describe(commands: Iterable[object], english: Translator) -> None:
    """Give these commands' options their descriptions, menus and hyphenated names."""
    for command in commands:
        if not isinstance(command, app_commands.Command):
            continue
        names = [option.name for option in command.parameters]
        helps = {name: localised(partial(_help, command.name, name), english) for name in names}
        menus = {name: menu for name in names if (menu := _choices(name, english))}
        app_commands.rename(**{name: name.replace("_", "-") for name in names})(command)
        app_commands.describe(**helps)(command)
        app_commands.choices(**menus)(command)


def _choices(option: str, english: Translator) -> list[app_commands.Choice[Any]]:
    return [
        app_commands.Choice(name=localised(words, english), value=getattr(value, "value", value))
        for value, words in _menu(option).items()
    ]


def _help(command: str, option: str, t: Translator) -> str:
    rule = HOUSE_RULES.get(option)
    if rule:
        return rule_words.option_help(t, rule)
    return t(_OPTIONS.get(f"{command} {option}") or _OPTIONS[option])


def _menu(option: str) -> dict[Any, Phrase]:
    if option == "mode":
        return {mode: partial(_mode, mode) for mode in Mode}
    if option == "language":
        named = {code: partial(_language, code) for code in Languages().codes}
        return {AUTOMATIC: partial(_label, N_("This server's language in Discord")), **named}
    if option == "level":
        return {level: partial(computers.on_the_menu, level) for level in Level}
    if option == "clear":
        return {name: partial(_saved_rule, name) for name in HOUSE_RULES}
    labels: dict[str, dict[Any, str]] = {"by": standings.MEASURES, "period": standings.PERIODS}
    if option in labels:
        return {value: partial(_label, label) for value, label in labels[option].items()}
    rule = HOUSE_RULES.get(option)
    if rule is None or rule.is_limit or rule.kind is bool:
        return {}
    return {value: partial(_value, option, value) for value in rule.values}


def _mode(mode: Mode, t: Translator) -> str:
    return f"{t(rule_words.MODE_NAMES[mode])}: {t(rule_words.MODE_PITCHES[mode])}"


def _saved_rule(rule: str, t: Translator) -> str:
    return HOUSE_RULES[rule].option


def _language(code: str, t: Translator) -> str:
    return own_name(code)


def _label(label: str, t: Translator) -> str:
    return t(label)


def _value(rule: str, value: object, t: Translator) -> str:
    return rule_words.sentence(t, rule, value).rstrip(".")
