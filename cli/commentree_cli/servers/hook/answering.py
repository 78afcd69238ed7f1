"""Answers an agent's events. Claude Code and Codex take the same answers.

Copilot, VS Code and Cursor run Claude's hooks too. What is not understood of theirs gets no answer.
"""

import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from commentree.errors import CommentreeError
from commentree.report.text import plain

if TYPE_CHECKING:
    from commentree.service.integrations.conversation import Conversation

AGENTS = ("claude", "codex")

Object = dict[str, Any]


def _conversation(agent: str, payload: Object) -> "Conversation":
    from commentree.service.integrations.conversation import Conversation

    session = payload.get("session_id") or payload.get("sessionId")
    return Conversation(f"{agent} {session}" if session else None, payload.get("agent_id"))


def _before_turn(agent: str, payload: Object, folder: str, lanes: Sequence[str]) -> None:
    from commentree.service.integrations import turns

    turns.begin(_conversation(agent, payload), folder)


def _after_edit(agent: str, payload: Object, folder: str, lanes: Sequence[str]) -> Object | None:
    if not (edits := import_module(f"{__package__}.{agent}").edits(payload, folder)):
        return None
    from commentree.service.integrations.after_edit import MOST_FINDINGS, check_edit

    if not (found := check_edit(edits, _conversation(agent, payload), lanes)):
        return None
    from commentree.report import agents

    advice = "\n".join(agents.after_edit(found, MOST_FINDINGS, folder))
    return {"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": advice}}


def _after_turn(agent: str, payload: Object, folder: str, lanes: Sequence[str]) -> Object | None:
    from commentree.report import agents
    from commentree.service.integrations import turns

    # A hook has sent the agent back to work once already.
    if payload.get("stop_hook_active") or payload.get("loop_count"):
        turns.begin(_conversation(agent, payload), folder)
        return None
    news, reply = turns.finish(_conversation(agent, payload), lanes, folder), Object()
    if news.findings:
        reply = {"decision": "block", "reason": "\n".join(agents.after_turn(news.findings, folder))}
        # VS Code, whose events have a time, looks here. Codex would refuse the key.
        if "timestamp" in payload:
            reply["hookSpecificOutput"] = {"hookEventName": "Stop", **reply}
    if news.unread:
        reply["systemMessage"] = agents.unread([f"{p.path}: {p.reason}" for p in news.unread])
    return reply


_EVENTS = {"UserPromptSubmit": _before_turn, "PostToolUse": _after_edit, "Stop": _after_turn}


def _reply(agent: str, payload: object, lanes: Sequence[str]) -> Object | None:
    remedy = f"Register it as a hook for {', '.join(_EVENTS)}."
    if not isinstance(payload, dict):
        raise CommentreeError("the input is no JSON object", remedy)
    event = str(payload.get("hook_event_name") or payload.get("hookEventName") or "PostToolUse")
    if event in _EVENTS:
        return _EVENTS[event](agent, payload, payload.get("cwd") or os.curdir, lanes)
    if event[0].islower():  # Cursor has names of its own.
        return None
    raise CommentreeError(f"the hook was run on {event}", remedy)


def _payload() -> object:
    if sys.stdin is None or sys.stdin.isatty():
        return None
    try:
        return json.loads(sys.stdin.buffer.read())
    except ValueError:
        return None


def report_fault(error: Exception) -> None:
    """Tell the user and not the model, which could only be led off its task."""
    said = str(error) if isinstance(error, CommentreeError) else repr(error)
    message = plain(f"commentree did not check the comments: {said}")
    sys.stderr.write(f"{message}\n")
    sys.stdout.write(json.dumps({"systemMessage": message}) + "\n")


def answer(agent: str, lanes: Sequence[str] = ()) -> None:
    """Read the payload and write the answer. It raises nothing, since status 2 would block."""
    try:
        if reply := _reply(agent, _payload(), lanes):
            sys.stdout.write(json.dumps(reply) + "\n")
    except Exception as error:
        report_fault(error)
