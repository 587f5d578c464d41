import subprocess
import sys

import pytest


def talk(call, commands):
    script = f"import otrera\notrera.run_gtp({call})"
    done = subprocess.run([sys.executable, "-c", script], input=commands, capture_output=True, text=True, timeout=120)
    return [reply.strip() for reply in done.stdout.split("\n\n")[:-1]], done.stderr, done.returncode


def test_it_answers_what_quarry_sends_and_prints_elsewhere():
    commands = (
        "name\nlist_games\nset_game Amazons\nboardsize 4\nclear_board\ngenmove white\nplay black B4-B3-B2\nundo\n"
    )
    commands += "known_command amazons-analyze\namazons-position Qq w\ngenmove white\nquit\nname\n"
    replies, stderr, status = talk(
        "lambda p: __import__('os').system('echo thinking') or p.legal_moves()[0], name='First'", commands
    )
    assert replies == ["= First", "= Amazons", "=", "=", "=", "= b1-a1/b1", "=", "=", "= false", "=", "= resign", "="]
    assert (stderr, status) == ("thinking\n", 0)


def test_a_timed_bot_is_given_a_share_of_its_clock():
    commands = "genmove white\ntime_settings 0 2 1\ngenmove white\ntime_settings 60 0 0\ngenmove white\n"
    untimed, per_move, share = talk("lambda p, seconds: print(seconds) or 'resign', timed=True", commands)[1].split()
    assert untimed == "None" and 1 < float(per_move) < 2 and 0.2 < float(share) < 6


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        ("lambda p: 1 / 0", "ZeroDivisionError"),
        ("lambda p: 'd1-d10/d9'", "d1-d10/d9 is illegal: d10 is occupied"),
        ("lambda p: None", "a move is a Move or a str, not NoneType"),
    ],
)
def test_a_failure_is_told_to_the_controller_and_raised(choose, cause):
    [reply], stderr, status = talk(choose, "genmove white\nname\n")
    assert reply.startswith("? the bot failed") and cause in reply
    assert cause in stderr and status == 1
