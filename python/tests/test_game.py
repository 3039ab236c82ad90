import copy
import json
import pickle
import random

import numpy as np
import pytest
import rectangles
from conftest import PROJECT
from rectangles import Game


def square():
    game = Game(1, size=5, robots=1)
    game.place([[(1, 1)]])
    for letter in "EESSWWN":
        game.step([letter])
    return game


@pytest.mark.parametrize("answer", sorted(PROJECT.glob("tests/rules/*.expected.json")), ids=lambda path: path.name)
def test_it_reaches_the_state_of_every_recorded_case(answer):
    case = json.loads(answer.with_name(answer.name.replace(".expected", "")).read_text())
    rules = case["rules"]
    game = Game(len(case["seats"]), size=f"{rules.pop('width')}x{rules.pop('height')}", **rules)

    game.place([seat["place"] for seat in case["seats"]])
    for index in range(len(case["seats"][0]["moves"][0])):
        game.step(["".join(track[index] for track in seat["moves"]) for seat in case["seats"]])

    state = {"round": game.round, "end": game.end, "scores": game.scores, "board": game.rows(), "robots": game.robots}
    assert json.loads(json.dumps(state)) == json.loads(answer.read_text())


def test_the_board_is_an_array():
    board = square().board
    assert board.dtype == np.int8
    assert board[2].tolist() == [0, -1, 1, -1, 0]
    assert Game(size="7x4").board.shape == (4, 7)


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_on_alone_and_alike(duplicate):
    match = rectangles.play("mondrian", "chaser", size=12, robots=3, wet=4, stall_rounds=15, seed=1)
    original = match.game_at(20)

    game = duplicate(original)
    for moves in match.moves[20:]:
        game.step(["".join(rectangles.MOVES[move] for move in team) for team in moves])

    assert (game.rows(), game.end, game.round) == (match.game_at().rows(), match.end, match.rounds)
    assert original.round == 20
    assert duplicate(game).end == match.end


def test_a_robot_out_of_sight_can_be_guessed():
    game = Game.from_position(["a..", "...", "..."], [[(0, 0)], [None]], round=3)
    game.set_robot(1, 0, (2, 2))
    game.step(["E", "N"])
    assert (game.rows(), game.round) == (["aa.", "..b", "..."], 4)


@pytest.mark.parametrize(
    "call, error, says",
    [
        (lambda: Game(0), ValueError, "players must be from 1 to 26"),
        (lambda: Game(size=2), ValueError, "each side from 3 to 2048"),
        (lambda: Game(size=20.5), TypeError, "size must be"),
        (lambda: Game(robot=2), TypeError, "robots"),
        (lambda: Game(robots=-1), ValueError, "robots must be from 1"),
        (lambda: Game(wet="3"), TypeError, "wet must be a whole number"),
        (lambda: Game(collisions="all"), ValueError, "rivals"),
        (lambda: Game().step(["." * 8] * 2), ValueError, "placed first"),
        (lambda: Game(1, robots=1).place([[(50, 0)]]), ValueError, r"\(50, 0\) is off the 50 × 50 board"),
        (lambda: Game(2, robots=1).place([[(0, 0)]]), ValueError, "cells for 1 seat, but the game has 2"),
        (lambda: square().place([[(0, 0)]]), ValueError, "placed already"),
        (lambda: square().step(["NN"]), ValueError, "seat 0 has 2 moves for 1 robot"),
        (lambda: square().step(["X"]), ValueError, "'X' is not a move"),
        (lambda: square().observe(1), ValueError, "the seat must be from 0 to 0"),
        (lambda: rectangles.play("idle", size=3).game_at().step(["." * 8]), ValueError, "the game is over"),
        (lambda: Game.from_position(["...", "..", "..."], [[None]]), ValueError, "3 rows of 3 letters"),
        (lambda: Game.from_position(["A..", "...", "..."], [[None]]), ValueError, "outer ring"),
        (lambda: Game.from_position(["b..", "...", "..."], [[None]]), ValueError, "of no player"),
    ],
)
def test_mistakes_are_named(call, error, says):
    with pytest.raises(error, match=says):
        call()


def test_no_arguments_make_it_panic():
    """A panic is no `Exception`, so it would end this test."""
    draw = random.Random(1)
    plain = [None, -1, 0, 1, 2, 3, 5, 300, 2**31, 2**64, 2**200, 1.5, "", "N", "é", "...", "aAb", "board", b"N"]

    def value(depth=0):
        if depth < 3 and draw.random() < 0.6:
            return [value(depth + 1) for _ in range(draw.randrange(4))]
        return draw.choice(plain)

    def position(round, last, wet):
        cells = {(1, 1): wet}
        game = Game.from_position(["aaa"] * 3, [[(0, 0)]], round=round, last_claim_round=last, wet_until=cells, wet=2)
        game.step(["E"])

    keywords = ["players", *square().rules]
    refused = 0
    for _ in range(20_000):
        game = square()
        calls = [game.step, game.set_robot, game.observe, Game(1, robots=1).place, Game.from_position, position]
        try:
            if draw.random() < 0.2:
                Game(**{draw.choice(keywords): value()})
            else:
                draw.choice(calls)(*(value(draw.choice([0, 3])) for _ in range(draw.randint(1, 3))))
        except (TypeError, ValueError, OverflowError):
            refused += 1
    assert 10_000 < refused < 20_000
