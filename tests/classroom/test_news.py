"""News reaches a whole room with no run of a script, and says whose page is out of date."""

import asyncio
import time
from contextlib import closing
from dataclasses import replace

import pytest

from benchmarks.harness.crowd import crowd
from benchmarks.harness.server import NBVIZ, serve
from nbviz.app.classroom import news
from nbviz.classroom.store import Store
from tests import event_loop
from tests.classroom import rooms

ROOM = rooms.saved().room


def outdated(before, after):
    old, new = (news.of(room, 0)["outlines"] for room in (before, after))
    return {name for name in old if old[name] != new.get(name)}


def test_only_the_pages_that_a_change_touches_are_out_of_date():
    assert outdated(ROOM, ROOM.revealing("1")) == {"1"}
    assert outdated(ROOM, ROOM.editing(replace(ROOM.step("3"), words="New"))) == {"3"}
    assert outdated(ROOM, replace(ROOM, title="Another")) == {"", "1", "2", "3"}


def test_news_has_no_question_and_no_answer():
    said = str(news.of(replace(ROOM, current="1"), 0))
    assert "step=1" in said
    assert not any(text in said for text in (ROOM.poll("1").prompt, *ROOM.poll("1").choices))


@pytest.mark.slow
def test_followers_are_told_without_a_run_and_another_class_is_not(tmp_path, monkeypatch):
    async def lecture():
        async with crowd(server, 4) as (*followers, outsider):
            for visitor in followers:
                await visitor.open("", f"class={code}")
            await outsider.open("", f"class={other}")
            await asyncio.sleep(1)  # for the last of each reply
            before = [visitor.received for visitor in (*followers, outsider)]
            store.change(code, key, lambda room: replace(room, current="2", shown=time.time()))
            await asyncio.wait_for(asyncio.gather(*(v.news_came.wait() for v in followers)), 60)
            await asyncio.sleep(1)
            assert [visitor.news["lead"]["name"] for visitor in followers] == ["2"] * 3
            *theirs, nothing = (
                v.received - n for v, n in zip((*followers, outsider), before, strict=True)
            )
            assert (max(theirs) < 600, nothing) == (True, 0)  # any run would send more

    monkeypatch.setenv("NBVIZ_DATABASE_URL", url := f"sqlite:///{tmp_path}/classes")
    with closing(Store(url)) as store, serve(NBVIZ) as server:
        (code, key), (other, _) = (store.create(rooms.saved()) for _ in range(2))
        event_loop.run(lecture())
