"""Where Discord is stricter than simcord. Each request is judged as it is made."""

import re
from collections import defaultdict

PRIVATE, COMPONENTS_V2 = 1 << 6, 1 << 15
UPDATE_MESSAGE = 7
CALLS_ON_A_TOKEN, IN_SECONDS = 5, 2


class StrictLog(list):
    """Takes the place of simcord's log of requests, and collects their `breaches`."""

    def __init__(self, env):
        super().__init__(env.backend.http_requests)
        env.backend.http_requests = self
        self.breaches = []
        self.edited = []  # the ids of messages
        self._env = env
        self._calls = defaultdict(list)

    def append(self, request):
        super().append(request)
        self.breaches += [f"{request.method} {request.path}: {each}" for each in self._judge(request)]

    def _judge(self, request):
        body = request.json if isinstance(request.json, dict) else {}
        data = body.get("data") or body
        token = re.match(r"/(webhooks|interactions)/\d+/([^/]+)", request.path)
        backend = self._env.backend
        known = token and token[2] in backend.interaction_tokens
        interaction = backend.interactions[backend.interaction_tokens[token[2]]] if known else None
        if interaction and token[1] == "webhooks":
            yield from self._judge_follow_up(request, data, interaction)
        if data.get("allowed_mentions", {}).get("users") and (
            not data.get("content") or data.get("flags", 0) & COMPONENTS_V2
        ):
            yield "a ping must be plain content"
        if body.get("type") == UPDATE_MESSAGE and interaction:
            yield from self._judge_edit(data, interaction.source_message_id)
        elif request.method == "PATCH" and "/messages/" in request.path:
            address = request.path.rpartition("/")[2]
            original = interaction and interaction.message_id
            yield from self._judge_edit(data, original if address == "@original" else int(address))

    def _judge_follow_up(self, request, data, interaction):
        calls = self._calls[interaction.id]
        calls.append(now := self._env.now().timestamp())
        if sum(now - earlier < IN_SECONDS for earlier in calls) > CALLS_ON_A_TOKEN:
            yield "too many calls on one token"
        if request.method != "POST":
            return
        if interaction.loading:
            yield "the first answer after a deferral must edit the original"
        answer = self._env.backend.messages[interaction.channel_id].get(interaction.message_id)
        if not data.get("flags", 0) & PRIVATE and (answer is None or answer.flags & PRIVATE):
            yield "a public post needs a token whose answer is public, and still there"

    def _judge_edit(self, data, message):
        self.edited.append(message)
        listed = data.get("attachments")
        if listed is None or not all({"id", "filename"} <= each.keys() for each in listed):
            yield "an edit must list the message's files, each by id and name"
