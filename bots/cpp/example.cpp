// Each robot draws the best of a few nearby squares, again and again. The kit's file lists what `game` offers.

#include <algorithm>
#include <map>

#include "rectangles_kit.hpp"

using rectangles::Game;
using rectangles::Rect;
using rectangles::Robot;

class Boxer : public rectangles::Bot {
public:
    void play(Game& game) override {
        for (Robot& robot : game.robots) {
            Rect& square = squares_[robot.index];
            if (game.gain(square) == 0) square = best_square(game, robot);
            game.trace(robot, square);
        }
    }

private:
    static Rect best_square(Game& game, const Robot& robot) {
        Rect best = nearby_square(game, robot);
        for (int tried = 1; tried < 12; tried++) {
            const Rect next = nearby_square(game, robot);
            if (game.gain(next) > game.gain(best)) best = next;
        }
        return best;
    }

    static Rect nearby_square(Game& game, const Robot& robot) {
        const int reach = game.random(3, game.param("side", 9)) - 1;
        const int left = std::max(0, std::min(robot.pos.x + game.random(-12, 4), game.width - 1 - reach));
        const int top = std::max(0, std::min(robot.pos.y + game.random(-12, 4), game.height - 1 - reach));
        return {left, top, std::min(left + reach, game.width - 1), std::min(top + reach, game.height - 1)};
    }

    std::map<int, Rect> squares_;
};

int main(int argc, char** argv) { return rectangles::run<Boxer>(argc, argv); }
