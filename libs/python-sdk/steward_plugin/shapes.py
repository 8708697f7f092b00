"""What the plugin API takes and answers. Times are ISO 8601 text."""

from typing import Literal, TypedDict

Kind = Literal["note", "reminder", "vibe", "observation", "question", "plugin"]
Priority = Literal["low", "normal", "high", "urgent", "critical", "bypass"]
Level = Literal["debug", "info", "warning", "error"]


class State(TypedDict):
    generated_at: str
    mood: str
    mood_score: float
    emotions: dict[str, float]
    needs: dict[str, float]
    user_needs: dict[str, float]
    last_conversation_at: str | None
    hours_since_last_conversation: float | None
    mind_queue_depth: int
    is_dnd: bool
    time_of_day: str
    user_timezone: str
    user_local_time: str
    user_weekday: str
    emotional_weight_today: float
    health_score: float
    active_plugin_count: int


class EmotionRow(TypedDict):
    recorded_at: str
    emotions: dict[str, float]
    needs: dict[str, float]
    mood_score: float
    restlessness: float
    emotional_intensity: float
    emotional_coherence: float


class EmotionHistory(TypedDict):
    days: int
    count: int
    rows: list[EmotionRow]


class Memory(TypedDict):
    date: str
    source: str
    text: str


class RecentMemories(TypedDict):
    limit: int
    count: int
    memories: list[Memory]


class MemoryHit(Memory):
    collection: str
    similarity: float


class MemoryHits(TypedDict):
    query: str
    count: int
    results: list[MemoryHit]


class Fact(TypedDict):
    text: str
    category: str
    score: float


class Facts(TypedDict):
    query: str
    count: int
    results: list[Fact]


class BudgetSummary(TypedDict):
    daily_cap_usd: float
    daily_spend_usd: float
    monthly_cap_usd: float
    monthly_spend_usd: float
    alert_pct: float


class Enqueued(TypedDict):
    ok: bool
    inserted: bool
    dedupe_key: str
