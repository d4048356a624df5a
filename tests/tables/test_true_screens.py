"""Random rules, seats and buttons: every screen is checked against the match's record."""

import os
import random
import string

import pytest

from bot.engine.house_rules import HOUSE_RULES, HouseRules
from bot.engine.modes import Mode, playable
from bot.engine.view import at_war
from tests.support.audit import Replay, audit, audit_panel, audit_review
from tests.support.club import buttons_of, labels, text_of

MATCHES = int(os.environ.get("WAR_TRUE_SCREENS", 16))
CLICKS = 45
WEIGHTS = {"Play to the end": 0.15, "To next war": 5, "Wild cards": 2, "Slap": 1}


def any_table(chance):
    while True:
        mode = chance.choice([*Mode, Mode.WILD, Mode.WILD])
        people, computers = chance.choice([1, 2, 2, 3]), chance.choice([0, 0, 1, 1, 2, 5])
        house = {
            name: chance.choice([3, 12, 40] if name == "rounds" else rule.values)
            for name, rule in HOUSE_RULES.items()
            if name != "minutes" and chance.random() < 0.35
        }
        if people + computers > 1 and playable(mode, HouseRules(**house), people + computers):
            options = {name: getattr(value, "value", value) for name, value in house.items()}
            return people, computers, {"mode": mode.value, **options}


async def do_anything(club, chance, who, replay):
    offered = labels(club.table)
    (label,) = chance.choices(offered, [WEIGHTS.get(label, 3) for label in offered])
    if chance.random() < 0.015 and who.id in playing(club):
        await club.resign(who)
    elif label == "Slap" and chance.random() < 0.8:
        await club.wait(chance.choice([1.1, 2.6]))
    elif label in ("Wild cards", "My hand"):
        panel = await club.panel(who, label)
        audit_panel(text_of(panel), replay, who.name)
        if cards := [button for button in buttons_of(panel)[:-1] if not button.disabled]:
            await who.click(panel, custom_id=chance.choice(cards).custom_id)  # Labels may repeat.
            audit_panel(text_of(panel), caught_up(club, replay), who.name)
    else:  # Two of a lone player's cards may have one label.
        buttons = [b for b in buttons_of(club.table) if b.label.startswith(label)]
        await who.click(club.table, custom_id=buttons[-1].custom_id)


def caught_up(club, replay):
    logged = club.sql("SELECT lines FROM moves ORDER BY seq")
    replay.catch_up([line for (lines,) in logged for line in lines.splitlines()])
    rated = club.sql("SELECT seat, rating_before, rating_after FROM results")
    replay.ratings = {seat: ratings for seat, *ratings in rated}
    new = club.sql("SELECT count(*) FROM badges WHERE is_new GROUP BY user_id")
    replay.new_badges = [count for (count,) in new]
    return replay


def playing(club):
    return [club.match.players[seat].user_id for seat in club.match.game.playing]


@pytest.mark.parametrize("seed", range(MATCHES))
async def test_every_number_is_right_and_every_war_stopped_for_has_its_result(club, seed):
    chance = random.Random(seed)
    count, computers, options = any_table(chance)
    people = [club.alice, club.bob, club.carol][:count]
    await club.lobby(people, computers, **options)
    letters = string.ascii_uppercase[count : count + computers]
    names = ["Alice", "Bob", "Carol"][:count]
    names += ["Otto"] if computers == 1 else [f"Otto {letter}" for letter in letters]
    replay, stopped_at = Replay.of(club.match, names), None

    for click in range(CLICKS + count + 1):
        told = audit(club.text, caught_up(club, replay))
        if stopped_at in replay.rounds and replay.rounds[stopped_at].wars:
            assert stopped_at in told
        if club.over:
            audit_review(await club.review(), replay)
            return
        state = replay.state
        stopped_at = state.rounds if at_war(state) or len(state.layers) > 1 else None
        if click < CLICKS:
            await do_anything(club, chance, chance.choice(people), replay)
        else:
            await club.click(people[click - CLICKS], "Play to the end")
