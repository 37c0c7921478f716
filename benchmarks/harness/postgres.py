"""A PostgreSQL and a PgBouncer of our own, on free loopback ports."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from benchmarks.harness.server import free_port, wait_for

INITDB = next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb"))
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Postgres:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port, self.made = programs, folder, free_port(), 0
        self.user = "postgres" if os.name == "posix" and os.getuid() == 0 else None  # never as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--auth=trust", "--username=nbviz", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *flags):
        command = [self.programs / program, "--pgdata", self.folder / "data", *flags]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers on them."""
        pid = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        (server := psutil.Process(pid)).suspend()
        processes = [server, *server.children()]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in processes:
                process.resume()

    @contextmanager
    def pooler(self):
        """The port of a PgBouncer in transaction mode, with as few connections as Supabase's."""
        port, settings = free_port(), self.folder / "pgbouncer.ini"
        (self.folder / "users").write_text('"nbviz" ""')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "logfile = pooler.log\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 15\nmax_user_connections = 30\nmax_client_conn = 200\n"
        )
        command = [PGBOUNCER, "--quiet", settings]
        with subprocess.Popen(command, cwd=self.folder, user=self.user) as process:
            try:
                wait_for(port, process, self.folder / "pooler.log")
                yield port
            finally:
                process.terminate()

    def database(self, port=None):
        """The URL of a new, empty one, perhaps by way of another port."""
        self.made += 1
        root = f"postgresql://nbviz@127.0.0.1:{self.port}"
        with psycopg.connect(f"{root}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE test{self.made}")
        return f"postgresql://nbviz@127.0.0.1:{port or self.port}/test{self.made}"


@contextmanager
def running():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(INITDB).parent, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()
