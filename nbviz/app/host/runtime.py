"""What we need of Streamlit's private runtime, behind names of our own."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeAlias

import streamlit as st
from streamlit import runtime
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.session_manager import SessionClientDisconnectedError
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile

Container: TypeAlias = DeltaGenerator
Upload: TypeAlias = UploadedFile

ENVELOPE = "$$ID-nbviz-None"
"""What `connection.js` adds to a message travels as the state of a widget with this id."""


def in_a_fragment_alone() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def came_by_history() -> bool:
    """Whether Back, Forward or one of our links started this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def envelope() -> dict[str, Any]:
    """Of the message that started this run. It has none until our scripts have loaded."""
    context = get_script_run_ctx()
    state = context and context.session_state._state._new_widget_state.get_serialized(ENVELOPE)
    found: dict[str, Any] = json.loads(state.json_value) if state else {}
    return found


def spare_runs_from_repeats() -> None:
    """After a stall, a message and its repeats arrive together, and only the first has the press.

    A repeat would stop the run that is taking it, so it is ignored. The browser goes on repeating
    until it has an answer.
    """
    request_rerun = AppSession.request_rerun

    def unless_a_repeat(self: AppSession, client_state: ClientState | None) -> None:
        states = client_state.widget_states.widgets if client_state else ()
        is_repeat = any(s.id == ENVELOPE and '"repeat":"overdue"' in s.json_value for s in states)
        if not (is_repeat and self._scriptrunner):
            request_rerun(self, client_state)

    AppSession.request_rerun = unless_a_repeat  # type: ignore[method-assign]


def _outside_any_element(content: object) -> ForwardMsg:
    """Streamlit has this kind for a page that frames the app. `connection.js` takes it instead."""
    message = ForwardMsg()
    message.parent_message.message = json.dumps(content)
    return message


def reply(content: object) -> None:
    """To this run's visitor, after all that the run has sent so far."""
    if context := get_script_run_ctx():
        context.enqueue(_outside_any_element(content))


def session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def server() -> runtime.Runtime | None:
    """None under AppTest, which has a stand-in."""
    found = runtime.get_instance() if runtime.exists() else None
    return found if type(found) is runtime.Runtime else None


def is_connected(session: str) -> bool:
    return bool((running := server()) and running.get_client(session))


def push(sessions: Sequence[str], content: object) -> None:
    """From any thread, and with no run of a script."""

    def write() -> None:
        for client in filter(None, map(running.get_client, sessions)):
            with suppress(SessionClientDisconnectedError):
                client.write_forward_msg(message)

    running, message = runtime.get_instance(), _outside_any_element(content)
    running._get_async_objs().eventloop.call_soon_threadsafe(write)


def stop_if_superseded() -> None:
    """Streamlit stops a run for a newer one only when it draws, or reads the session's state."""
    st.session_state.get("anything")


def serve(content: str | bytes, name: str, mime: str = "application/gzip", **more: Any) -> str:
    """Gives the address of a file, which lasts while some visitor's last run has asked for it."""
    data = content.encode() if isinstance(content, str) else content
    return runtime.get_instance().media_file_mgr.add(data, mime, name, **more)


def serve_for_good(packed: bytes, name: str) -> str:
    """It is gzipped already, or Streamlit would compress it for each visitor."""
    with ThreadPoolExecutor(1) as outside_any_run:
        return outside_any_run.submit(serve, packed, name).result()


def was_lost(file: Upload | DeletedFile) -> bool:
    """The browser told of an upload that the server does not have."""
    return isinstance(file, DeletedFile)


def discard(file: Upload) -> None:
    """Streamlit would keep every uploaded file until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def run_command(arguments: Sequence[str]) -> None:
    """As the `streamlit` command would."""
    from streamlit.web import cli

    cli.main(arguments, prog_name="streamlit")
