import java.util.HashMap;
import java.util.Map;

/** Each robot draws the best of a few nearby squares, again and again. The kit's file lists what the game offers. */
public final class Example extends RectanglesKit {
    private final Map<Integer, Rect> squares = new HashMap<>();

    public static void main(String[] args) {
        run(Example::new, args);
    }

    @Override
    public void play(Game game) {
        for (Robot robot : game.robots) {
            Rect square = squares.get(robot.index);
            if (square == null || game.gain(square) == 0) {
                square = bestSquare(game, robot);
                squares.put(robot.index, square);
            }
            game.trace(robot, square);
        }
    }

    private static Rect bestSquare(Game game, Robot robot) {
        Rect best = nearbySquare(game, robot);
        for (int tried = 1; tried < 12; tried++) {
            Rect next = nearbySquare(game, robot);
            if (game.gain(next) > game.gain(best)) {
                best = next;
            }
        }
        return best;
    }

    private static Rect nearbySquare(Game game, Robot robot) {
        int reach = game.random(3, (int) game.param("side", 9)) - 1;
        int left = Math.max(0, Math.min(robot.pos.x + game.random(-12, 4), game.width - 1 - reach));
        int top = Math.max(0, Math.min(robot.pos.y + game.random(-12, 4), game.height - 1 - reach));
        return new Rect(left, top, Math.min(left + reach, game.width - 1), Math.min(top + reach, game.height - 1));
    }
}
