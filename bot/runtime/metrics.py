"""The figures that /metrics serves."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.live_matches = Gauge(
            "warbot_live_matches", "Challenges, lobbies and matches in play", registry=registry
        )
        self.servers = Gauge("warbot_servers", "Servers that have the bot", registry=registry)
        self.finished_matches = Counter(
            "warbot_finished_matches",
            "Matches that ended with a result",
            ["mode"],
            registry=registry,
        )
        self.click_seconds = Histogram(
            "warbot_click_seconds",
            "From receiving a click or command to answering it",
            buckets=_SECONDS,
            registry=registry,
        )
        self.timer_lag_seconds = Histogram(
            "warbot_timer_lag_seconds", "How late timers fire", buckets=_SECONDS, registry=registry
        )
        self.discord_errors = Counter(
            "warbot_discord_errors", "Failed calls to Discord", ["kind"], registry=registry
        )
        self.pictures_dropped = Counter(
            "warbot_pictures_dropped", "Tables sent as text under load", registry=registry
        )

    def watch_backups(self, age: Callable[[], float]) -> None:
        """Only the process that takes them has this figure."""
        about = "Since the newest daily backup was taken"
        Gauge("warbot_last_backup_age_seconds", about, registry=self.registry).set_function(age)
