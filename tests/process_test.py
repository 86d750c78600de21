#!/usr/bin/env python3
"""Tests seafan as a process: pipes, standard input, kills and signals.

    process_test.py build/bin/seafan [unittest's arguments]

Nothing is timed. A test waits for a state that it can see, and PATIENCE only keeps a failure from hanging.
"""

import contextlib
import json
import os
import pty
import select
import signal
import socket
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

SEAFAN = os.path.abspath(sys.argv.pop(1))
PATIENCE = 120
ECHO = "process.stdout.write(require('fs').readFileSync(0, 'utf8'))"
ON_EXIT = "process.on('exit', (code) => console.error('exit', code));"


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)


def status_fields(child):
    return Path(f"/proc/{child.pid}/task/{child.pid}/stat").read_text().rpartition(")")[2].split()


def wait_until_blocked(child):
    wait_for(lambda: status_fields(child)[0] in "SZ")


def let_it_work(child, clock_ticks=10):
    """Until its main thread has used that much more CPU time."""

    def used():
        return sum(map(int, status_fields(child)[11:13]))

    enough = used() + clock_ticks
    wait_for(lambda: used() >= enough or child.poll() is not None)


class ProcessTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def start(self, *arguments, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        child = self.enterContext(subprocess.Popen([SEAFAN, *arguments], cwd=self.folder, text=True, **streams))
        self.addCleanup(child.kill)
        return child

    def finish(self, child):
        output, errors = child.communicate(timeout=PATIENCE)
        return child.returncode, output, errors

    def outcome(self, *arguments, **streams):
        return self.finish(self.start(*arguments, **streams))

    def pipe(self):
        read_end, write_end = os.pipe()
        return self.enterContext(open(read_end, "rb", 0)), self.enterContext(open(write_end, "wb", 0))


class Output(ProcessTest):
    WRITE_SYNC = "require('fs').writeSync(%d, line + '\\n')"
    WRITERS = {
        "stdout": ["console.log(line)", "print(line)", "process.stdout.write(line + '\\n')", WRITE_SYNC % 1],
        "stderr": ["console.error(line)", "process.stderr.write(line + '\\n')", WRITE_SYNC % 2],
    }

    def test_is_out_before_a_kill(self):
        code = "console.log('a'); process.stdout.write('b'); process.kill(process.pid, 'SIGKILL')"
        self.assertEqual(self.outcome("-e", code), (-signal.SIGKILL, "a\nb", ""))

    def test_trace_is_out_before_a_kill_and_in_order(self):
        code = "console.log('before'); gc(); console.error('after'); gc(); process.kill(process.pid, 'SIGKILL')"
        output = self.outcome("--expose-gc", "--trace-gc", "-e", code, stderr=subprocess.STDOUT)[1]
        self.assertRegex(output, r"^before\n.*testing.*\nafter\n.*testing.*\n$")

    def read_slowly(self, stream, *arguments):
        reader, writer = self.pipe()
        os.set_blocking(writer.fileno(), False)
        child = self.start(*arguments, **{stream: writer})
        writer.close()
        first = reader.read(1)
        wait_until_blocked(child)
        text = (first + reader.read()).decode()
        self.assertEqual(self.finish(child)[0], 0)
        return text

    def test_waits_for_a_full_non_blocking_pipe(self):
        for stream, writers in self.WRITERS.items():
            for writer in writers:
                with self.subTest(writer):
                    code = f"for (let i = 0; i < 5; i++) {{ const line = `${{i}}`.repeat(1e5); {writer}; }} quit(0)"
                    text = self.read_slowly(stream, "-e", code)
                    self.assertTrue(text == "".join(str(i) * 100_000 + "\n" for i in range(5)))

    def test_trace_waits_for_a_full_non_blocking_pipe(self):
        arguments = ["--print-bytecode", "-e", "var a;" + "a = a + 1;" * 3000]
        self.assertTrue(self.read_slowly("stdout", *arguments) == self.outcome(*arguments)[1])

    def into_closed_pipe(self, code, *flags):
        reader, writer = self.pipe()
        reader.close()
        status, _, errors = self.outcome(*flags, "-e", ON_EXIT + code, stdout=writer)
        return status, errors

    def test_closed_pipe_is_an_error(self):
        for code in ["process.stdout.write('a')", "setInterval(() => console.log('a'))", "for (;;) console.log('a')"]:
            with self.subTest(code):
                status, errors = self.into_closed_pipe(code)
                self.assertEqual(status, 1)
                self.assertRegex(errors, r"(?s)^exit 1\n.*Error: write EPIPE")

    def test_console_ignores_the_first_error_of_a_closed_pipe(self):
        self.assertEqual(self.into_closed_pipe("console.log('a'); console.log('b')"), (0, "exit 0\n"))

    def test_closed_pipe_can_be_handled(self):
        code = """process.stdout.on('error', (error) => console.error('event', error.code));
            console.error(process.stdout.write('a', (error) => console.error('callback', error.code)));"""
        self.assertEqual(self.into_closed_pipe(code), (0, "false\ncallback EPIPE\nevent EPIPE\nexit 0\n"))

    def test_closed_pipe_makes_write_sync_throw(self):
        code = "try { require('fs').writeSync(1, 'a') } catch (error) { console.error(error.message) }"
        self.assertEqual(self.into_closed_pipe(code), (0, "EPIPE: broken pipe, write\nexit 0\n"))

    def test_closed_pipe_does_not_cost_the_other_reports(self):
        status, errors = self.into_closed_pipe("", "--explain", "--html=page.html")
        self.assertEqual((status, errors), (1, "exit 0\nseafan: cannot write to standard output: Broken pipe\n"))
        self.assertIn("</html>", (self.folder / "page.html").read_text())


class Input(ProcessTest):
    READERS = [ECHO, ECHO.replace("0", "'/dev/stdin'"), "process.stdout.write(read('/dev/stdin'))"]

    def socket_holding(self, text):
        ours, theirs = map(self.enterContext, socket.socketpair())
        ours.sendall(text.encode())
        ours.shutdown(socket.SHUT_WR)
        return theirs

    def test_keeps_its_position(self):
        (self.folder / "input").write_text("header\nbody\n")
        for code in self.READERS:
            with self.subTest(code), open(self.folder / "input", "rb", 0) as stream:
                stream.seek(len("header\n"))
                self.assertEqual(self.outcome("-e", f"{code}; {code}", stdin=stream), (0, "body\n", ""))

    def test_may_be_a_socket(self):
        for code in self.READERS:
            with self.subTest(code):
                self.assertEqual(self.outcome("-e", code, stdin=self.socket_holding("text")), (0, "text", ""))

    def test_is_a_stream(self):
        code = "process.stdin.pipe(process.stdout)"
        self.assertEqual(self.outcome("-e", code, stdin=self.socket_holding("text")), (0, "text", ""))

    def test_timers_run_while_the_stream_waits_and_a_paused_one_lets_the_program_end(self):
        reader, writer = self.pipe()
        code = """const lines = require('readline').createInterface({ input: process.stdin });
                  lines.on('line', (line) => { console.log(line); lines.close(); });
                  setTimeout(() => console.error('timer'), 5);"""
        child = self.start("-e", code, stdin=reader)
        self.assertEqual(child.stderr.readline(), "timer\n")
        writer.write(b"late\n")
        self.assertEqual(self.finish(child), (0, "late\n", ""))

    def test_may_hold_the_script(self):
        for arguments in [[], ["-"], ["/dev/stdin"]]:
            with self.subTest(arguments):
                self.assertEqual(self.outcome(*arguments, stdin=self.socket_holding("print(1)")), (0, "1\n", ""))

    def test_waits_if_it_is_non_blocking(self):
        reader, writer = self.pipe()
        os.set_blocking(reader.fileno(), False)
        child = self.start("-e", "console.error('ready');" + ECHO, stdin=reader)
        child.stderr.readline()
        wait_until_blocked(child)
        writer.write(b"late")
        writer.close()
        self.assertEqual(self.finish(child), (0, "late", ""))


class Endings(ProcessTest):
    def test_arguments(self):
        (self.folder / "main.js").write_text("console.log(JSON.stringify([process.argv, process.execArgv]))")
        arguments = json.loads(self.outcome("--no-opt", "./main.js", "./a")[1])
        self.assertEqual(arguments, [[os.path.realpath(SEAFAN), str(self.folder / "main.js"), "./a"], ["--no-opt"]])

    def test_exit_event_and_status(self):
        for name, code, heard, status in [
            ("a.js", "throw 1", 1, 1),
            ("a.js", "process.exitCode = 3; setImmediate(() => null.a)", 1, 1),
            ("a.js", "Promise.reject(1)", 1, 1),
            ("a.js", "process.on('exit', () => (process.exitCode = 5)); throw 1", 1, 5),
            ("a.js", "process.on('exit', () => null.a)", 0, 1),
            ("a.js", "process.on('exit', () => null.a); process.exit(4)", 4, 4),
            ("a.js", "process.on('beforeExit', () => null.a)", 1, 1),
            ("a.js", "process.on('uncaughtException', () => null.a); throw 1", None, 7),
            ("a.js", "process.on('exit', () => Promise.reject(1))", 0, 1),
            ("a.mjs", "throw 1", 1, 1),
            ("a.mjs", "await new Promise(setImmediate); throw 1", 1, 1),
        ]:
            with self.subTest(code):
                (self.folder / name).write_text("process.on('exit', (code) => console.log(code));" + code)
                self.assertEqual(self.outcome(name)[:2], (status, "" if heard is None else f"{heard}\n"))

    def test_listener_hears_a_signal(self):
        code = """const waiting = setTimeout(() => {}, 1e9);
            process.on('SIGINT', (name) => { console.log(name); clearTimeout(waiting); });
            console.error('ready');"""
        for flags in [[], ["--explain=report.json"]]:
            with self.subTest(flags):
                child = self.start(*flags, "-e", code)
                child.stderr.readline()
                wait_until_blocked(child)
                child.send_signal(signal.SIGINT)
                self.assertEqual(self.finish(child), (0, "SIGINT\n", ""))

    def test_signal_ends_the_process_once_its_listener_is_gone(self):
        code = """setTimeout(() => {}, 1e9);
            process.once('SIGINT', () => { console.log('once'); process.kill(process.pid, 'SIGINT'); print('after'); });
            process.kill(process.pid, 'SIGINT');"""
        self.assertEqual(self.outcome("-e", code), (-signal.SIGINT, "once\n", ""))
        self.assertEqual(self.outcome("--explain=report.json", "-e", code), (-signal.SIGINT, "once\n", ""))
        self.assertIn("functions", json.loads((self.folder / "report.json").read_text()))


class Interrupts(ProcessTest):
    REPORTS = ["--explain=explain.json", "--html=page.html", "--heap-snapshot=heap.json", "--print-shapes", "--stats"]
    BUSY = {
        "empty loop": "for (;;);",
        "arithmetic": "for (let n = 0; ; n = (n + 1) | 0);",
        "allocation": "for (let n = 0; ; n++) kept[n & 1023] = { n, pair: [n, n + 0.5] };",
        "rare allocation": "for (let n = 0; ; n = (n + 1) | 0) if (n % 100000 === 0) kept[0] = { n };",
        "new shapes": "for (let n = 0; ; n++) kept[n & 1023] = { ['key' + (n % 5000)]: n };",
        "recursion": "(function twice(n) { if (n) twice(n - 1), twice(n - 1); })(99);",
        "long comparisons": "const a = 'a'.repeat(3e7), b = 'a'.repeat(3e7); for (;;) kept[0] = a === b;",
        "long builtins": "for (const numbers = new Float64Array(1e6); ; ) numbers.reverse();",
        "one match": "/^(a+)+\\1b/.test('a'.repeat(99) + 'cb');",
        "one product": "7n ** 300000000n;",
        "one search": "Array.prototype.lastIndexOf.call({ length: 2 ** 53 - 1 }, 1);",
        "jobs": "(function again() { queueMicrotask(again); })();",
    }

    def interrupt(self, child, number=signal.SIGINT):
        child.send_signal(number)
        status, output, errors = self.finish(child)
        self.assertEqual(status, -number, errors)
        return output, errors

    def start_spinning(self, body, *flags, **streams):
        code = f"const kept = []; function spin() {{ console.error('ready'); {body} }} spin();"
        child = self.start(*flags, "-e", code, **streams)
        self.assertEqual(child.stderr.readline(), "ready\n")
        return child

    def expect_reports(self, child):
        output, errors = self.interrupt(child)
        self.assertIn("functions", json.loads((self.folder / "explain.json").read_text()))
        self.assertIn("nodes", json.loads((self.folder / "heap.json").read_text()))
        self.assertIn("</html>", (self.folder / "page.html").read_text())
        self.assertIn("in all", errors)
        for report in self.folder.iterdir():
            report.unlink()
        return output

    def test_busy_program_keeps_its_reports(self):
        for tier in [["--no-concurrent-recompilation"], ["--no-opt"]]:
            for name, body in self.BUSY.items():
                with self.subTest(name, tier=tier):
                    child = self.start_spinning(body, *tier, *self.REPORTS)
                    let_it_work(child, 20)
                    self.expect_reports(child)

    def test_each_tier_stops(self):
        for tier in [["--no-opt", "--sparkplug"], ["--backend=graph"], ["--always-opt=generic"]]:
            with self.subTest(tier):
                child = self.start_spinning(self.BUSY["allocation"], *tier, *self.REPORTS)
                let_it_work(child)
                self.expect_reports(child)

    def test_blocked_program_keeps_its_reports(self):
        for body in ["setTimeout(() => {}, 1e9);", ECHO, "read('/dev/stdin');"]:
            with self.subTest(body):
                child = self.start_spinning(body, *self.REPORTS, stdin=self.pipe()[0])
                wait_until_blocked(child)
                self.expect_reports(child)

    def test_program_blocked_in_a_write_keeps_its_reports(self):
        child = self.start_spinning("for (;;) console.log('a');", "--explain=explain.json", stdout=self.pipe()[1])
        wait_until_blocked(child)
        self.interrupt(child)
        self.assertIn("functions", json.loads((self.folder / "explain.json").read_text()))

    def test_each_signal_keeps_the_counts(self):
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            with self.subTest(number):
                child = self.start_spinning(self.BUSY["allocation"], "--count-ops")
                let_it_work(child, 30)
                self.assertIn("spin", self.interrupt(child, number)[0])

    def test_second_signal_ends_it_at_once(self):
        reader, writer = self.pipe()
        os.set_blocking(writer.fileno(), False)
        while writer.write(b"the report cannot be written" * 100) or writer.write(b"."):
            pass
        child = self.start_spinning("for (;;);", "--explain", stdout=writer)

        def has_ended():
            with contextlib.suppress(ProcessLookupError):
                child.send_signal(signal.SIGINT)
            return child.poll() is not None

        wait_for(has_ended)
        self.assertEqual(child.returncode, -signal.SIGINT)

    def test_ignored_signal_stays_ignored(self):
        code = "process.kill(process.pid, 'SIGHUP'); console.error('still here')"
        ending = self.outcome("--explain", "-e", code, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        self.assertEqual((ending[0], ending[2]), (0, "still here\n"))


class Repl(ProcessTest):
    def open_terminal(self):
        self.keyboard, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.keyboard)
        self.addCleanup(os.close, self.terminal)
        self.unread = b""
        streams = {"stdin": self.terminal, "stdout": self.terminal, "stderr": self.terminal}
        return self.start(env={**os.environ, "HOME": str(self.folder), "TERM": "vt100"}, **streams)

    def expect(self, text):
        while text.encode() not in self.unread:
            self.assertTrue(select.select([self.keyboard], [], [], PATIENCE)[0], f"no {text!r} in {self.unread!r}")
            self.unread += os.read(self.keyboard, 4096)
        self.unread = self.unread.partition(text.encode())[2]

    def is_editing(self):
        return not termios.tcgetattr(self.terminal)[3] & termios.ICANON

    def press(self, keys, answer=""):
        self.expect("> ")
        wait_for(self.is_editing)
        os.write(self.keyboard, keys.encode())
        if answer:
            self.expect(answer)

    def test_edits_lines_and_keeps_history(self):
        left, up, control_c, control_d = "\x1b[D", "\x1b[A", "\x03", "\x04"
        child = self.open_terminal()
        self.press(f"'é'.length + 1{left}4\r", "42\r\n")
        self.press(f"forgotten{control_c}")
        self.press("%IsSmi(_)\r", "true\r\n")
        self.press(control_d)
        self.assertEqual(child.wait(PATIENCE), 0)
        self.assertFalse(self.is_editing())

        child = self.open_terminal()
        self.press(f"{up}{up}\r", "42\r\n")
        self.press(control_c, "To exit")
        self.press(control_c)
        self.assertEqual(child.wait(PATIENCE), 0)

    def test_timer_runs_at_the_prompt_and_may_exit(self):
        child = self.open_terminal()
        self.press("void setTimeout(() => process.exit(3), 20)\r")
        self.assertEqual(child.wait(PATIENCE), 3)
        self.assertFalse(self.is_editing())


if __name__ == "__main__":
    # Children would inherit what a background job or nohup ignores.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    unittest.main()
