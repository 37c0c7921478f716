"""deploy/nginx.conf, run on loopback in front of two replicas. Only its ports and folder change."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.harness.server import LAUNCHER, ROOT, free_port, serve, wait_for

PROGRAM = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

_MAIN = """
daemon off;
master_process off;
pid {folder}/pid;
error_log {folder}/errors warn;
events {{}}
http {{
    log_format routes "$cookie_nbviz_seat|$upstream_addr|$upstream_cache_status|$request";
    access_log {folder}/access routes;
    {temporary}
    {site}
}}
"""


@dataclass(frozen=True)
class Site:
    port: int
    folder: Path
    """It has the logs, `access` and `errors`."""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/nbviz"


def _configuration(site: Site, first: str, second: str) -> str:
    text = (ROOT / "deploy" / "nginx.conf").read_text()
    for old, new in {
        "listen 80;": f"listen 127.0.0.1:{site.port};",
        "/var/lib/nginx": str(site.folder),
        "127.0.0.1:8501": urlsplit(first).netloc,
        "127.0.0.1:8502": urlsplit(second).netloc,
    }.items():
        assert text.count(old) == 1, f"deploy/nginx.conf should have {old} once"
        text = text.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {site.folder}/{kind};" for kind in kinds)
    return _MAIN.format(folder=site.folder, temporary=temporary, site=text)


@contextmanager
def behind_nginx() -> Iterator[Site]:
    with ExitStack() as stack:
        site = Site(free_port(), Path(stack.enter_context(tempfile.TemporaryDirectory())))
        replicas = [serve(LAUNCHER, "--server.baseUrlPath=nbviz") for _ in range(2)]
        urls = [stack.enter_context(replica).url for replica in replicas]
        (site.folder / "conf").write_text(_configuration(site, *urls))
        command = [PROGRAM, "-p", site.folder, "-c", "conf", "-e", errors := site.folder / "errors"]
        nginx = stack.enter_context(subprocess.Popen(command))
        stack.callback(nginx.terminate)
        wait_for(site.port, nginx, errors)
        yield site
