"""A walk past every kind of screen, in whichever language the club speaks."""

import hashlib

from bot.engine.modes import Mode
from cogs.profile.screens import Page
from tests.support import contests
from tests.support.badge_matches import by_hand, piles, war
from tests.support.club import labels
from tests.support.knockout import Knockout
from tests.support.panels import OpenPanel
from tests.support.profiles import profile_page

NAMES = ["Dave", "Erin", "Frank", "Grace", "Heidi", "Ivan", "Judy", "Maximiliana", "Niaj", "Olivia"]


async def tour(club, brackets=(6,)):
    """Yields a name whenever the channel's last messages are worth a look.

    With it may come how many of them, or the footer of an earlier one.
    """
    alice, bob, carol = club.alice, club.bob, club.carol
    club.env.backend.add_member_role(club.guild.id, alice.id, club.guild.roles["Ada"].id)
    club.seed(hashlib.sha256(b"war").hexdigest())
    await club.slash(alice, "war help")
    yield "home"
    await club.slash(alice, "war play", opponent=bob)
    yield "challenge"
    await club.click(bob, "Accept")
    await club.both("Flip")
    while not labels(panel := await club.panel(alice)) or "A" in labels(panel)[0]:
        await club.both("Flip")
    yield "panel", 2
    await club.click(alice, labels(panel)[0], panel)
    await club.slash(alice, "war table")
    yield "wild"
    await club.both("To next war")
    yield "tie"
    await club.both("Flip")
    await club.click(alice, "Flip")
    yield "war"
    await club.both("Play to the end")
    yield "summary"
    await club.click(alice, "Review")
    yield "review"

    await club.solo(level="hard")
    yield "solo-deal"
    while (
        not (wilds := [label for label in labels(club.table) if label[-1] in "♠♥♦♣"])
        or club.match.game.rounds < 6
    ):
        await club.click(alice, "Flip")
    yield "solo"
    await club.click(alice, wilds[-1])
    yield "solo-wild"
    while not club.over:
        await club.click(alice, labels(club.table)[0])
    yield "solo-summary"
    review = (await club.click(alice, "Review")).response
    yield "odds"
    await club.click(alice, "Details", review)
    yield "review-details"
    await club.solo(level="easy", mode="hand")
    await club.click(alice, labels(club.table)[0])
    yield "solo-hand"
    await club.solo()
    yield "busy"
    await club.slash(club.admin, "war-admin end")

    for mode in [mode for mode in Mode if mode is not Mode.WILD]:
        await club.duel(mode=mode.value)
        if mode is Mode.HAND:
            for player in (bob, alice):
                panel = await club.panel(player, "My hand")
                await club.click(player, labels(panel)[-1], panel)
            yield mode.value, 2
        else:
            await club.both("Flip" if mode is Mode.SPEED else "To next war")
            await club.wait(5)
            yield mode.value
        await club.both("Play to the end")

    club.stack(*piles(war(3, down="AH")), holding=("JS", ""))
    for level in ("easy", "hard"):
        await club.solo(level=level, rounds=20)
        await by_hand(club)
        yield f"beat-{level}"
    club.unstack()

    club.seed(11)  # An early war, with everyone still in.
    await club.slash(alice, "war play", mode="high-stakes")
    for player in (bob, carol):
        await club.click(player, "Join")
    yield "lobby"
    for label in ["Add computer"] * 5 + ["Start"]:
        await club.click(alice, label)
    for player in (carol, bob):
        await club.click(player, "Play to the end")
    await club.click(alice, "To next war")
    await club.click(alice, "Flip")
    yield "eight"
    await club.click(alice, "Play to the end")
    yield "eight-summary"
    for command in ("leaderboard", "stats", "war verify", "war-admin settings", "war rules"):
        await club.slash(alice, command)
        yield command.split()[-1]
    await club.slash(alice, "leaderboard", by="rating")
    yield "ratings"
    for page in list(Page)[1:]:
        await profile_page(club, alice, page.value)
        yield f"stats-{page}"
    async for shot in community(club, brackets):
        yield shot


async def community(club, brackets):
    alice, bob, carol = club.alice, club.bob, club.carol
    await club.lobby([alice, bob, carol])
    await club.click(bob, "Flip")
    yield "shot-clock"
    await club.slash(alice, "war-admin save-variant", name="Friday night")
    yield "variant"
    panel = await OpenPanel.customise(club, alice)
    yield "customise"
    await panel.click("House rules")
    await panel.pick("Where winnings go", "Winnings are kept apart until the pile runs out.")
    yield "customise-rules"
    for page in (
        "Usual game",
        "Language",
        "Channels",
        "Idle players",
        "The table",
        "Time zone",
        "Reset",
    ):
        await OpenPanel.settings(club, alice, page)
        yield "settings-" + page.split()[-1].lower()
    await club.slash(club.admin, "war-admin end")
    table = (await club.slash(alice, "war daily")).response
    yield "daily"
    while club.t("Share") not in labels(table):
        await club.click(alice, "To next war", table)
    yield "daily-result"
    review = (await club.click(alice, "Review", table)).response
    yield "skill-review"
    await club.click(alice, "Details", review)
    yield "skill-details"
    await club.click(alice, "Share", table)
    await club.slash(alice, "leaderboard", by="daily")
    yield "daily-board", 2

    card = (await club.slash(alice, "war contest", opponent=bob, deals=2)).response
    yield "contest"
    table = (await club.click(bob, "Play", card)).response
    await contests.play_out(club, bob, table, contests.never)
    table = (await club.click(alice, "Play", card)).response
    yield "contest-deal"
    await contests.play_deal(club, alice, table, contests.eager)
    yield "contest-deal-result"
    await club.click(alice, "Next deal", table)
    await contests.play_deal(club, alice, table, contests.eager)
    yield "contest-result", 3
    await club.slash(alice, "war play", opponent=bob)
    await club.wait(301)
    yield "lapsed"

    club.seed(5)
    for count in brackets:
        knockout = Knockout(club, 3)
        knockout.players += [
            club.member(f"{NAMES[n % len(NAMES)]}{n // len(NAMES) or ''}") for n in range(count - 3)
        ]
        await knockout.sign_up(starts_in=90)
        yield f"sign-up-{count}"
        await club.click(club.admin, "Start", knockout.message)
        for thread, players in knockout.tables()[:1]:
            for player in players:
                await knockout.click(player, "Play to the end", thread)
        await club.slash(alice, "war tournament")
        yield f"bracket-{count}"
        if count > 6:
            await club.confirm(club.admin, "war-admin end")
    await knockout.play_out()
    yield "bracket", knockout.message.embeds[0].footer.text
    yield "champion"
    await Knockout(club, 3).sign_up(starts_in=11)
    await club.wait(61)
    yield "tournament-reminder"
    await club.confirm(club.admin, "war-admin end")
    await club.slash(alice, "war-admin seasons", channel_=club.channel)
    yield "seasons"
    await club.restart(down_for=32 * 86_400)
    yield "season"
    await club.skip_to(club.env.now().year + 1, 1, 10, 12)
    await club.slash(alice, "war-admin daily", channel_=club.channel)
    yield "morning-arranged"
    for player in (alice, club.bob, club.carol):
        table = (await club.slash(player, "war daily")).response
        while club.t("Share") not in labels(table):
            await club.click(player, "To next war", table)
    await club.restart(down_for=86_400)
    yield "morning"
    await club.slash(alice, "war-admin report")
    yield "report"
    asked = (await club.slash(alice, "war-admin exclude", player=alice)).response
    yield "exclude"
    await club.click(alice, "Exclude player", asked)
    yield "excluded", 2
    await club.slash(alice, "war-admin exclude")
    yield "exclusions"
    asked = (await club.slash(alice, "war-admin exclude", player=alice, off=True)).response
    yield "exclusion-lifting"
    await club.click(alice, "Lift exclusion", asked)
