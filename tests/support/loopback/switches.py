"""What Discord's docs leave open. The bot must be right in both positions of each."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Switches:
    # A click's response that leaves out `attachments`. One that lists an id always keeps that file.
    response_keeps_picture: bool = True
    # Whether a file that an embed shows is also in `message.attachments`, which gives its id.
    lists_embedded_files: bool = True
    # A click on a button that was disabled after the player last saw it.
    delivers_disabled_clicks: bool = False
    # A mention in the first follow-up after "thinking".
    deferred_mention_notifies: bool = False
    # A heartbeat that is neither due nor asked for.
    acks_extra_heartbeats: bool = True
    # Whether the bot needs Send Messages to edit its own message through the channel.
    edits_need_send_messages: bool = False

    def opposite(self) -> "Switches":
        return Switches(*(not position for position in astuple(self)))
