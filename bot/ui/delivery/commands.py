"""Making commands of features' methods, with their options in every language."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.engine.house_rules import HOUSE_RULES, HouseRule
from bot.engine.modes import Mode
from bot.engine.rule_parameters import gather_house_rules, spread_house_rules
from bot.runtime.refusals import Refused
from bot.ui.delivery.command_sync import Phrase, localised
from bot.ui.delivery.error_boundary import ErrorBoundary
from bot.ui.delivery.installs import offered, user_install_link
from bot.ui.delivery.reply import Reply
from bot.ui.frames import rule_words
from bot.ui.i18n import N_, Translator

_Method = TypeVar("_Method", bound=Callable[..., Awaitable[None]])
_GROUPS = {"war": N_("Play War, the card game"), "war-admin": N_("Manage War in this server")}
# For a command whose usual description would be untrue in a DM.
_DESCRIBED_EVERYWHERE = {"leaderboard": N_("The best War players here")}
_RULE_KINDS = {
    name: (str if issubclass(rule.kind, str) else rule.kind) | None
    for name, rule in HOUSE_RULES.items()
}


class Option(NamedTuple):
    help: str | Phrase
    menu: Mapping[Any, str | Phrase] = {}  # Labels, by value.
    # Given the command's feature, the interaction and what has been typed: labels, by value.
    suggest: Callable[[Any, discord.Interaction, str], Awaitable[Mapping[str, str]]] | None = None


class _Command(NamedTuple):
    name: str
    description: str
    public: bool
    check: Callable[[Reply], None] | None
    options: Mapping[str, str | Option]


def require_manage_server(reply: Reply) -> None:
    """Discord's default permissions only hide a command, and do nothing for a button."""
    if not reply.interaction.permissions.manage_guild:
        raise Refused("You need the Manage Server permission to do that.")


def command(
    name: str,
    description: str,
    /,
    *,
    public: bool = False,
    check: Callable[[Reply], None] | None = None,
    **options: str | Option,
) -> Callable[[_Method], _Method]:
    """Marks a method that takes a Reply and then the options, of which `house` is every house rule.

    `public` is the likely kind of answer. Under /war-admin, the check is for Manage Server.
    """
    check = check or (require_manage_server if name.startswith("war-admin ") else None)

    def mark(method: _Method) -> _Method:
        vars(method)["command"] = _Command(name, description, public, check, options)
        return method

    return mark


def member_menu(label: str) -> Callable[[_Method], _Method]:
    """Marks a method that takes a Reply and the member whose menu it was. It answers in public."""

    def mark(method: _Method) -> _Method:
        vars(method)["menu_label"] = label
        return method

    return mark


def add_commands(
    tree: app_commands.CommandTree[Any],
    feature: object,
    boundary: ErrorBoundary,
    english: Translator,
) -> None:
    everywhere = user_install_link(tree.client) is not None
    for name, member in vars(type(feature)).items():
        if label := getattr(member, "menu_label", None):
            entry = _build_menu(getattr(feature, name), localised(label, english), boundary)
            tree.add_command(offered(entry, everywhere=everywhere))
        if not isinstance(marked := getattr(member, "command", None), _Command):
            continue
        if everywhere and marked.name in _DESCRIBED_EVERYWHERE:
            marked = marked._replace(description=_DESCRIBED_EVERYWHERE[marked.name])
        built = _build(feature, getattr(feature, name), marked, boundary, english)
        if group := marked.name.rpartition(" ")[0]:
            _group(tree, group, everywhere).add_command(built)
        else:
            tree.add_command(offered(built, everywhere=everywhere))


def _group(tree: app_commands.CommandTree[Any], name: str, everywhere: bool) -> app_commands.Group:
    if not isinstance(group := tree.get_command(name), app_commands.Group):
        for_admins = name == "war-admin"
        hidden = discord.Permissions(manage_messages=True) if for_admins else None
        group = app_commands.Group(name=name, description=_GROUPS[name], default_permissions=hidden)
        tree.add_command(offered(group, everywhere=everywhere and not for_admins))
    return group


def _build_menu(
    method: Callable[..., Awaitable[None]], label: app_commands.locale_str, boundary: ErrorBoundary
) -> app_commands.ContextMenu:
    async def answer(interaction: discord.Interaction, member: discord.User) -> None:
        async with boundary.answering(interaction, public=True) as reply:
            await method(reply, member)

    return app_commands.ContextMenu(name=label, callback=answer)


def _build(
    feature: object,
    method: Callable[..., Awaitable[None]],
    marked: _Command,
    boundary: ErrorBoundary,
    english: Translator,
) -> app_commands.Command[Any, ..., None]:
    takes_rules = "house" in inspect.signature(method).parameters

    async def answer(interaction: discord.Interaction, **given: Any) -> None:
        async with boundary.answering(interaction, public=marked.public) as reply:
            if marked.check:
                marked.check(reply)
            await method(reply, **(gather_house_rules(given) if takes_rules else given))

    callback: Any = spread_house_rules(method, answer, _RULE_KINDS)
    built: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=marked.name.rpartition(" ")[2],
        description=marked.description,
        callback=callback,
    )
    descriptions = {}
    for name in [parameter.name for parameter in built.parameters]:
        given = marked.options.get(name) or _house_rule(HOUSE_RULES[name])
        option = Option(given) if isinstance(given, str) else given
        app_commands.rename(**{name: name.replace("_", "-")})(built)
        descriptions[name] = localised(option.help, english)
        if option.menu:
            menu = [
                app_commands.Choice(name=localised(words, english), value=getattr(v, "value", v))
                for v, words in option.menu.items()
            ]
            app_commands.choices(**{name: menu})(built)
        if option.suggest:
            built.autocomplete(name)(_suggesting(partial(option.suggest, feature)))
    return app_commands.describe(**descriptions)(built)  # At once: it blanks those it is not given.


def _suggesting(suggest: Callable[[discord.Interaction, str], Awaitable[Mapping[str, str]]]) -> Any:
    async def choices(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        labels = await suggest(interaction, typed)
        return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]

    return choices


def _house_rule(rule: HouseRule) -> Option:
    def label(value: object, t: Translator) -> str:
        return rule_words.sentence(t, rule.name, value).rstrip(".")

    listed = () if rule.is_limit or rule.kind is bool else rule.values
    return Option(
        lambda t: rule_words.option_help(t, rule),
        {value: partial(label, value) for value in listed},
    )


def _mode_label(mode: Mode, t: Translator) -> str:
    return f"{t(rule_words.MODE_NAMES[mode])}: {t(rule_words.MODE_PITCHES[mode])}"


MODE = Option(N_("Which kind of War"), {mode: partial(_mode_label, mode) for mode in Mode})
