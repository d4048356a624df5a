"""Working a private panel's menus and buttons, by what a member reads on them."""

import discord

from tests.support.club import buttons_of, text_of


class OpenPanel:
    def __init__(self, club, who, message):
        assert message.ephemeral
        self.club, self.who, self.message = club, who, message

    @classmethod
    async def customise(cls, club, who):
        card = (await club.slash(who, "war help")).response
        return cls(club, who, (await club.click(who, "Customise", card)).response)

    @classmethod
    async def settings(cls, club, who, page=None):
        panel = cls(club, who, (await club.slash(who, "war-admin settings")).response)
        if page:
            await panel.click(page)
        return panel

    @property
    def text(self):
        return text_of(self.message)

    @property
    def menus(self):
        return [each for each in buttons_of(self.message) if isinstance(each, discord.SelectMenu)]

    def offered(self, menu):
        return [option.label for option in self.menus[menu].options]

    async def click(self, label):
        return await self.club.click(self.who, label, self.message)

    async def pick(self, *choices):
        """Each is the start of a label, or a member or a channel."""
        for choice in choices:
            if isinstance(choice, str):
                options = [(menu, option) for menu in self.menus for option in menu.options]
                words = self.club.t(choice)
                menu, value = next((m, o.value) for m, o in options if o.label.startswith(words))
            else:
                menu, value = next(menu for menu in self.menus if not menu.options), choice
            result = await self.who.select(self.message, [value], custom_id=menu.custom_id)
            assert result.acknowledged
        return result

    async def pick_as_left_by_another_release(self, custom_id, value):
        menu = {"type": 3, "custom_id": custom_id, "options": [{"label": "Old", "value": value}]}
        rows = [{"type": 1, "components": [menu]}]
        self.club.env.backend.edit_message(
            self.club.channel.id, self.message.id, {"components": rows}
        )
        return await self.who.select(self.message, [value], custom_id=custom_id)
