from types import SimpleNamespace

import pytest

from nbviz.app.upload import memory

MACHINE = 8000
V1_NO_LIMIT = 9223372036854771712


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        (None, {}, MACHINE),
        ("0::/", {"memory.max": 690}, 690),
        ("0::/", {"memory.max": "max"}, MACHINE),
        ("0::/", {"memory.max": 9000}, MACHINE),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 700, "c/memory.max": 1}, 700),
        ("0::/a/b:c", {"a/b:c/memory.max": 600, "a/memory.max": 700}, 600),
        ("5:cpu:/\n4:memory:/a\n0::/", {"memory/a/memory.limit_in_bytes": 690}, 690),
        ("4:memory:/docker/unseen", {"memory/memory.limit_in_bytes": 690}, 690),
        ("4:memory:/", {"memory/memory.limit_in_bytes": V1_NO_LIMIT}, MACHINE),
    ],
)
def test_the_least_of_the_machine_and_its_cgroups(tmp_path, monkeypatch, groups, files, expected):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=MACHINE))
    written = {f"sys/fs/cgroup/{name}": limit for name, limit in files.items()}
    for name, text in (written | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert memory.allowed(tmp_path) == expected
