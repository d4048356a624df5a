"""A match brought to each phase in which it can wait, and a way to play it out from there."""

from tests.support.club import labels

PILES = ("7S 2S KS 3S 4S", "7H 2H 5H 3H 6H")


async def challenge(club):
    await club.slash(club.alice, "war play", opponent=club.bob)


async def lobby(club):
    await club.slash(club.alice, "war play")
    await club.click(club.bob, "Join")


async def flip(club):
    await club.duel("9S 2S KS 3S 4S", "8H 7H 5H QH 6H", mode="classic")
    await club.both("Flip")
    await club.click(club.alice, "Flip")


async def war(club):
    await club.duel(*PILES, mode="classic")
    await club.both("Flip")
    await club.click(club.alice, "Flip")


async def open_wild(club):
    await club.duel("QS 2S 3S", "9H 4H 5H", holding=("AS JS", "KH JH"))
    await club.both("Flip")
    await club.click(club.alice, "Flip")


async def pick(club):
    await club.duel(*PILES, mode="hand")
    await club.play_card(club.alice, "2♠", "My hand")
    await club.play_card(club.bob, "5♥", "My hand")
    await club.play_card(club.alice, "K♠", "My hand")


async def slap(club):
    await club.duel(*PILES, mode="speed")
    await club.both("Flip")


async def summary(club):
    await club.beat(club.alice, club.bob)


# In each of these, Alice has done her part and is waiting for Bob.
WAITING = [flip, war, open_wild, pick]
PLAYING = [*WAITING, slap]
LIVE = [challenge, lobby, *PLAYING]
ALL = [*LIVE, summary]


async def nudge(club):
    """Make the next click that the phase calls for, and check that it changed the table."""
    before, offered = club.text, labels(club.table)
    if "Rematch" in offered:
        result = await club.click(club.bob, "Rematch")
    elif "Start" in offered:
        result = await club.click(club.alice, "Start")
    elif "My hand" in offered:
        panel = await club.panel(club.bob, "My hand")
        result = await club.click(club.bob, labels(panel)[0], panel)
    else:
        label = next(label for label in ("Accept", "Slap", "Flip") if label in offered)
        result = await club.click(club.bob, label)
        await club.wait(0.5)  # For a slap to be judged.
    assert club.text != before
    return result


async def play_out(club):
    if "Accept" in labels(club.table):
        waiting = [p for p in (club.alice, club.bob) if p.mention in club.table.content]
        await club.click(waiting[0], "Accept")
    if "Start" in labels(club.table):
        await club.click(club.alice, "Start")
    for player in (club.alice, club.bob):
        if not club.over:
            await club.click(player, "Play to the end")
    assert club.over
