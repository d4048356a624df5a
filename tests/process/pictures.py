"""Whether a table kept its picture."""

from tests.support.loopback import Message, Rig


def needless_losses(rig: Rig, table: Message) -> int:
    """How many versions since the deal lack a picture.

    Where Discord neither keeps a picture nor gives its id, the bot can only find that out by losing
    one. That loss is not counted, if the very next edit puts it back.
    """
    pictured = [bool(shown.picture) for shown in table.versions if "Round" in shown.title]
    losses = pictured.count(False)
    if losses and not (rig.switches.response_keeps_picture or rig.switches.lists_embedded_files):
        losses -= any(pictured[pictured.index(False) + 1 :][:1])
    return losses
