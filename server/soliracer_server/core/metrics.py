"""What `/metrics` reports. No label holds anything that a user chose."""

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)


class Metrics:
    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        counter, gauge = self.counter, self.gauge
        self.connections = gauge("connections", "Open WebSocket connections.")
        self.races_in_memory = gauge("races_in_memory", "Races that this server holds in memory.")
        self.moves = counter("moves", "Moves committed.")
        self.players_created = counter("players_created", "New identities.")
        self.races_created = counter("races_created", "Races created.", "mode")
        self.races_finished = counter("races_finished", "Races finished.", "ended_by")
        self.errors = counter("errors", "Requests refused.", "code")
        self.faults = counter("faults", "Unexpected exceptions, each of them logged.")
        self.stalled_readers = counter("stalled_readers", "Connections dropped for not reading.")
        self.deals_found = counter("deals_found", "Winnable deals added to the stock.")
        self.webhook_tries = counter("webhook_tries", "Tries at webhook posts.", "outcome")
        self.commit_seconds = Histogram(
            "soliracer_commit_seconds",
            "The time of one group commit of moves.",
            buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
            registry=self.registry,
        )

    def counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"soliracer_{name}", meaning, labels, registry=self.registry)

    def gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"soliracer_{name}", meaning, registry=self.registry)

    def note_commit(self, moves: int, seconds: float) -> None:
        self.moves.inc(moves)
        self.commit_seconds.observe(seconds)
