"""Progress, where it goes to a log."""

from quintain.cli import output


def test_a_long_task_gets_a_line_every_minute_or_so_and_a_brief_one_gets_few(monkeypatch, capsys):
    lines = []
    for seconds_a_step in (1, 40):
        clock = iter(range(0, 10_000, seconds_a_step))
        monkeypatch.setattr(output, "time", type("Clock", (), {"monotonic": clock.__next__}))
        with output.progress() as report:
            for step in range(21):
                report("Trying changes", step / 20)
        lines.append(capsys.readouterr().err.splitlines())
    assert lines[0] == ["Trying changes", *(f"Trying changes: {5 * n}%, about {20 - n} s left" for n in (5, 10, 15))]
    assert len(lines[1]) >= 10
