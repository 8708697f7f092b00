"""The plugin API, one method a route."""

import json
import os
from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import urlencode, urlsplit

from . import shapes
from .hook import answer

_MODEL_TIMEOUT_SECONDS = 600.0


class PluginAPIError(Exception):
    """The host refused a request. `status` is 0 when it could not be reached."""

    def __init__(self, status: int, body: str) -> None:
        super().__init__(f"The plugin API answered {status}: {body}" if status else body)
        self.status = status
        self.body = body


class PluginClient:
    """Speaks for the run that made it. Every method raises `PluginAPIError` when it fails."""

    def __init__(
        self,
        base_url: str | None = None,
        token: str | None = None,
        timeout: float = 15.0,
    ) -> None:
        self._base = urlsplit((base_url or os.environ.get("STEWARD_PLUGIN_API_URL", "")).rstrip("/"))
        self._token = token or os.environ.get("STEWARD_PLUGIN_API_TOKEN", "")
        self._timeout = timeout

    def get_state(self) -> shapes.State:
        """The companion's mood and needs, and the owner's time."""
        return cast("shapes.State", self._get("state"))

    def get_emotion_history(self, days: int = 7) -> shapes.EmotionHistory:
        """The last 1 to 30 days, oldest first."""
        return cast("shapes.EmotionHistory", self._get("emotion-history", days=days))

    def get_recent_memories(self, limit: int = 5) -> shapes.RecentMemories:
        """The latest 1 to 20 summaries that reflection wrote."""
        return cast("shapes.RecentMemories", self._get("recent-memories", limit=limit))

    def search_memories(
        self,
        query: str,
        n: int = 8,
        min_similarity: float = 0.18,
        max_text_chars: int = 600,
    ) -> shapes.MemoryHits:
        """Needs `read_memories`."""
        found = self._get(
            "memories-search",
            query=query,
            n=n,
            min_similarity=min_similarity,
            max_text_chars=max_text_chars,
        )
        return cast("shapes.MemoryHits", found)

    def get_user_facts(self, query: str, n: int = 8, min_similarity: float = 0.18) -> shapes.Facts:
        """Needs `read_user_facts`."""
        return cast(
            "shapes.Facts",
            self._get("user-facts", query=query, n=n, min_similarity=min_similarity),
        )

    def get_budget_summary(self) -> shapes.BudgetSummary:
        """What models have cost, beside the cap."""
        return cast("shapes.BudgetSummary", self._get("budget-summary"))

    def call_llm(
        self,
        prompt: str,
        *,
        system: str = "",
        model: str | None = None,
        max_tokens: int = 512,
        source: str | None = None,
    ) -> str:
        """Needs `llm`. The status is 429 once the day's cap is reached. It waits up to ten minutes."""
        body = {
            "prompt": prompt,
            "system": system,
            "model": model,
            "max_tokens": max_tokens,
            "source": source,
        }
        return str(self._request("llm", body, max(self._timeout, _MODEL_TIMEOUT_SECONDS))["text"])

    def enqueue(
        self,
        *,
        kind: shapes.Kind,
        summary: str,
        detail: str = "",
        dedupe_key: str,
        priority: shapes.Priority = "normal",
    ) -> shapes.Enqueued:
        """Sends the owner a notification. Needs `output_mind_queue`."""
        item = {
            "kind": kind,
            "summary": summary,
            "detail": detail,
            "dedupe_key": dedupe_key,
            "priority": priority,
        }
        return cast("shapes.Enqueued", self._request("mind-queue", item, self._timeout))

    @staticmethod
    def emit_mind_queue_item(
        *,
        kind: shapes.Kind,
        summary: str,
        detail: str = "",
        dedupe_key: str,
        priority: shapes.Priority = "normal",
    ) -> None:
        """As `enqueue`, through standard output. The host takes it when the hook ends."""
        item = {
            "kind": kind,
            "summary": summary,
            "detail": detail,
            "dedupe_key": dedupe_key,
            "priority": priority,
        }
        answer({"type": "mind_queue_item", **item})

    def log(
        self,
        level: shapes.Level,
        message: str,
        context: Mapping[str, object] | None = None,
    ) -> None:
        """Writes a line to the extension log."""
        self._request(
            "log",
            {"level": level, "message": message, "context": context},
            self._timeout,
        )

    def _get(self, route: str, **query: object) -> dict[str, Any]:
        return self._request(f"{route}?{urlencode(query)}", None, self._timeout)

    def _request(self, route: str, body: Mapping[str, object] | None, timeout: float) -> dict[str, Any]:
        # Imported late, since it doubles the start of a hook that makes no request.
        from http.client import HTTPConnection, HTTPException

        if not self._base.netloc:
            raise PluginAPIError(
                0,
                "STEWARD_PLUGIN_API_URL is not set. Steward sets it when it runs a hook.",
            )
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Content-Type": "application/json",
        }
        content = None if body is None else json.dumps(body, default=str)
        connection = HTTPConnection(self._base.netloc, timeout=timeout)
        try:
            connection.request(
                "GET" if body is None else "POST",
                f"{self._base.path}/{route}",
                content,
                headers,
            )
            response = connection.getresponse()
            text = response.read().decode()
        except (OSError, HTTPException) as error:
            raise PluginAPIError(0, f"The plugin API could not be reached: {error}") from error
        finally:
            connection.close()
        if response.status != 200:
            raise PluginAPIError(response.status, text)
        return cast("dict[str, Any]", json.loads(text))
