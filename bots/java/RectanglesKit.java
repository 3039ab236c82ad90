import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * The kit for Rectangles bots in Java 11 or later. It speaks the protocol and keeps the board up to date.
 *
 * <p>Extend this class, give orders to {@code game.robots} in {@link #play}, and call {@link #run} from {@code main}. A
 * new bot is made for every match. Anything you print goes to your log. To debug, save a match and run your bot on the
 * messages that it was sent:
 *
 * <pre>
 * rectangles play MyBot.java mondrian --replay match.json
 * rectangles replay match.json --messages 0 &gt; seat0.jsonl
 * javac -g -d out MyBot.java RectanglesKit.java
 * jdb -classpath out MyBot seat0.jsonl
 * </pre>
 */
public abstract class RectanglesKit {
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);

    static {
        // Whatever is printed from here on goes to the log and not into the protocol.
        System.setOut(System.err);
    }

    /** Round 0: set each robot's {@code pos}. They start on random cells if you do not. */
    public void place(Game game) {
    }

    /** Every later round: give the robots their orders. */
    public abstract void play(Game game);

    /** The match is over. */
    public void end(Game game, int[] ranks) {
    }

    /** The number of moves between two cells. */
    public static int distance(Pos a, Pos b) {
        return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
    }

    /** Plays on standard input, or on the file of messages that the command line names. */
    public static void run(Supplier<? extends RectanglesKit> newBot, String... args) {
        String file = args.length == 0 ? "" : args[args.length - 1];
        boolean isFromFile = file.toLowerCase(Locale.ROOT).endsWith(".jsonl");
        try (InputStream input = isFromFile ? new FileInputStream(file) : System.in) {
            answerAll(newBot, new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8)));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void answerAll(Supplier<? extends RectanglesKit> newBot, BufferedReader lines) throws IOException {
        RectanglesKit bot = null;
        Game game = null;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            int start = line.indexOf('{');
            if (start < 0) {
                continue;
            }
            // PowerShell's > writes UTF-16, which for these messages adds only NULs and a byte-order mark.
            Json message = new JsonReader(line.substring(start).replace("\0", "")).readValue();

            String type = message.get("type").text;
            if ("start".equals(type)) {
                game = new Game(message);
                bot = newBot.get();
                bot.place(game);
                game.replyWithPlaces();
            } else if ("round".equals(type) && bot != null) {
                game.update(message);
                bot.play(game);
                game.replyWithMoves();
            } else if ("end".equals(type) && bot != null) {
                game.scores = message.get("scores").asInts();
                bot.end(game, message.get("ranks").asInts());
            }
        }
    }

    /** A cell. (0, 0) is the top left. */
    public static final class Pos {
        public final int x;
        public final int y;

        public Pos(int x, int y) {
            this.x = x;
            this.y = y;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Pos && distance(this, (Pos) other) == 0;
        }

        @Override
        public int hashCode() {
            return x * 4099 + y;
        }

        @Override
        public String toString() {
            return "[" + x + "," + y + "]";
        }
    }

    /** A rectangle of cells. All four edges belong to it. */
    public static final class Rect {
        public final int left;
        public final int top;
        public final int right;
        public final int bottom;

        public Rect(int left, int top, int right, int bottom) {
            this.left = left;
            this.top = top;
            this.right = right;
            this.bottom = bottom;
        }

        /** The cells of the border, clockwise from the top left. */
        public List<Pos> border() {
            List<Pos> cells = new ArrayList<>();
            for (int x = left; x < right; x++) {
                cells.add(new Pos(x, top));
            }
            for (int y = top; y < bottom; y++) {
                cells.add(new Pos(right, y));
            }
            for (int x = right; x > left; x--) {
                cells.add(new Pos(x, bottom));
            }
            for (int y = bottom; y > top; y--) {
                cells.add(new Pos(left, y));
            }
            return cells;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Rect && corners().equals(((Rect) other).corners());
        }

        @Override
        public int hashCode() {
            return corners().hashCode();
        }

        @Override
        public String toString() {
            return corners().toString();
        }

        private List<Pos> corners() {
            return List.of(new Pos(left, top), new Pos(right, bottom));
        }
    }

    /** One of your robots. It stays where it is unless you give it an order. */
    public static final class Robot {
        public final int index;
        public Pos pos;
        /** This round's order: N, E, S, W or a full stop. */
        public char move = '.';

        private Robot(int index, Pos pos) {
            this.index = index;
            this.pos = pos;
        }

        /** Orders one step toward a cell. */
        public void walkTo(Pos cell) {
            int dx = cell.x - pos.x;
            int dy = cell.y - pos.y;
            if (cell.equals(pos)) {
                move = '.';
            } else if (Math.abs(dx) >= Math.abs(dy)) {
                move = dx > 0 ? 'E' : 'W';
            } else {
                move = dy > 0 ? 'S' : 'N';
            }
        }
    }

    /** The settings of a match. */
    public static final class Rules {
        public final int width;
        public final int height;
        public final int robots;
        /** "rivals" or "any". */
        public final String collisions;
        /** Null if there is no limit. */
        public final Long vision;
        public final long wet;
        public final long stallRounds;
        public final long maxRounds;

        private Rules(Json rules) {
            width = rules.get("width").asInt();
            height = rules.get("height").asInt();
            robots = rules.get("robots").asInt();
            collisions = rules.get("collisions").text;
            vision = rules.get("vision") == Json.NULL ? null : Long.valueOf((long) rules.get("vision").number);
            wet = (long) rules.get("wet").number;
            stallRounds = (long) rules.get("stall_rounds").number;
            maxRounds = (long) rules.get("max_rounds").number;
        }
    }

    /** Something for the viewer to show, such as {@code new Mark().cell(target).label("next")}. */
    public static final class Mark {
        private final Map<String, String> fields = new LinkedHashMap<>();

        public Mark cell(Pos cell) {
            return with("cell", cell);
        }

        public Mark line(Pos from, Pos to) {
            return with("line", List.of(from, to));
        }

        public Mark rect(Rect rect) {
            return with("rect", rect);
        }

        public Mark label(String label) {
            return with("label", Json.quote(label));
        }

        /** Says which robot it belongs to. */
        public Mark robot(Robot robot) {
            return with("robot", robot.index);
        }

        private Mark with(String key, Object json) {
            fields.put(key, json.toString());
            return this;
        }

        private String toJson() {
            StringJoiner json = new StringJoiner(",", "{", "}");
            for (Map.Entry<String, String> field : fields.entrySet()) {
                json.add(Json.quote(field.getKey()) + ":" + field.getValue());
            }
            return json.toString();
        }
    }

    /** The game as your bot sees it. */
    public static final class Game {
        public final Rules rules;
        public final int width;
        public final int height;
        public final int seat;
        /** The parameters from your manifest, if you have one. A switch is 1 or 0. */
        public final Map<String, Double> params = new LinkedHashMap<>();
        /** The milliseconds for all your replies in `play` together. Infinite if there is no limit. */
        public final double totalMs;
        /** What was left of that when this round began. You forfeit the match if it runs out. */
        public double leftMs;
        /** The round to be played. */
        public int round;
        public int[] scores;
        /** board[y][x] is '.' if blank, 'a' if painted by seat 0, 'A' if claimed by seat 0, and so on. */
        public final char[][] board;
        public final List<Robot> robots = new ArrayList<>();
        /** Every robot's cell by seat, or null while it is out of sight. */
        public Pos[][] teams = new Pos[0][];

        private final boolean wantsMarks;
        private final List<String> marks = new ArrayList<>();
        /** The first round in which a cell's paint can change. */
        private final Map<Pos, Long> dryFrom = new LinkedHashMap<>();
        private int state;

        private Game(Json start) {
            rules = new Rules(start.get("rules"));
            width = rules.width;
            height = rules.height;
            seat = start.get("you").asInt();
            totalMs = start.fields.containsKey("total_ms") ? start.get("total_ms").number : Double.POSITIVE_INFINITY;
            leftMs = totalMs;
            wantsMarks = start.get("marks").asInt() == 1;
            for (Map.Entry<String, Json> param : start.get("params").fields.entrySet()) {
                params.put(param.getKey(), param.getValue().number);
            }
            long seed = (long) start.get("seed").number;
            state = (int) (seed ^ (seed >>> 32));

            scores = new int[start.get("players").asInt()];
            board = new char[height][width];
            for (char[] row : board) {
                Arrays.fill(row, '.');
            }
            for (int index = 0; index < rules.robots; index++) {
                robots.add(new Robot(index, randomCell()));
            }
        }

        /** A parameter from your manifest, or {@code fallback} if there is none of that name. */
        public double param(String name, double fallback) {
            return params.getOrDefault(name, fallback);
        }

        /** A whole number from min to max. Use only this for random numbers, and every match can be repeated. */
        public int random(int min, int max) {
            state = state * 1664525 + 1013904223;
            long count = (long) max - min + 1;
            return (int) (min + (Integer.toUnsignedLong(state) * count >>> 32));
        }

        public Pos randomCell() {
            return new Pos(random(0, width - 1), random(0, height - 1));
        }

        /** The cells of the enemy robots in sight. */
        public List<Pos> enemies() {
            List<Pos> cells = new ArrayList<>();
            for (int other = 0; other < teams.length; other++) {
                for (Pos pos : teams[other]) {
                    if (pos != null && other != seat) {
                        cells.add(pos);
                    }
                }
            }
            return cells;
        }

        /** Whether a cell is on the board and not claimed. */
        public boolean isFree(Pos cell) {
            boolean isOnBoard = 0 <= cell.x && cell.x < width && 0 <= cell.y && cell.y < height;
            return isOnBoard && !Character.isUpperCase(board[cell.y][cell.x]);
        }

        /** Whether a cell has your paint. */
        public boolean isMine(Pos cell) {
            return isFree(cell) && board[cell.y][cell.x] == 'a' + seat;
        }

        /** For how many rounds, this one included, the paint on a cell cannot be painted over or blanked. */
        public long wetRounds(Pos cell) {
            return Math.max(0, dryFrom.getOrDefault(cell, 0L) - round);
        }

        /** The points for closing a rectangle now, or 0 if it cannot be closed. */
        public int gain(Rect rect) {
            for (Pos cell : rect.border()) {
                if (!isFree(cell)) {
                    return 0;
                }
            }
            int cells = 0;
            for (int y = rect.top + 1; y < rect.bottom; y++) {
                for (int x = rect.left + 1; x < rect.right; x++) {
                    cells += Character.isUpperCase(board[y][x]) ? 0 : 1;
                }
            }
            return cells;
        }

        /** Orders the next step in drawing a rectangle: toward the nearest gap in your paint on its border. */
        public void trace(Robot robot, Rect rect) {
            Pos nearest = robot.pos;
            int nearestSteps = Integer.MAX_VALUE;
            for (Pos cell : rect.border()) {
                int steps = distance(robot.pos, cell);
                if (steps > 0 && steps < nearestSteps && !isMine(cell)) {
                    nearest = cell;
                    nearestSteps = steps;
                }
            }
            robot.walkTo(nearest);
            if (wantsMarks) {
                mark(new Mark().rect(rect).robot(robot));
            }
        }

        /** Shows something in the viewer for this round. */
        public void mark(Mark mark) {
            if (wantsMarks) {
                marks.add(mark.toJson());
            }
        }

        private void update(Json message) {
            round = message.get("round").asInt();
            leftMs = message.fields.containsKey("left_ms") ? message.get("left_ms").number : totalMs;
            scores = message.get("scores").asInts();
            for (Json change : message.get("changes").items) {
                Pos cell = change.asPos();
                board[cell.y][cell.x] = change.items.get(2).text.charAt(0);
                if (rules.wet > 0) {
                    dryFrom.put(cell, Character.isLowerCase(board[cell.y][cell.x]) ? round + rules.wet : 0);
                }
            }

            List<Json> seats = message.get("robots").items;
            teams = new Pos[seats.size()][];
            for (int other = 0; other < teams.length; other++) {
                teams[other] = seats.get(other).items.stream().map(Json::asPos).toArray(Pos[]::new);
            }
            for (Robot robot : robots) {
                robot.pos = teams[seat][robot.index];
                robot.move = '.';
            }
        }

        private void replyWithPlaces() throws IOException {
            List<Pos> places = new ArrayList<>();
            for (Robot robot : robots) {
                places.add(robot.pos);
            }
            reply("\"place\":" + places);
        }

        private void replyWithMoves() throws IOException {
            StringBuilder moves = new StringBuilder();
            for (Robot robot : robots) {
                moves.append(robot.move);
            }
            reply("\"moves\":" + Json.quote(moves.toString()));
        }

        private void reply(String orders) throws IOException {
            String fields = marks.isEmpty() ? orders : orders + ",\"marks\":" + marks;
            marks.clear();
            REPLIES.write(("{" + fields + "}\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** A JSON value. True and false are the numbers 1 and 0. */
    private static final class Json {
        static final Json NULL = new Json();

        double number;
        String text = "";
        final List<Json> items = new ArrayList<>();
        final Map<String, Json> fields = new LinkedHashMap<>();

        static String quote(String text) {
            StringBuilder json = new StringBuilder("\"");
            for (char letter : text.toCharArray()) {
                if (letter == '"' || letter == '\\') {
                    json.append('\\');
                }
                json.append(letter < ' ' ? ' ' : letter);
            }
            return json.append('"').toString();
        }

        Json get(String key) {
            return fields.getOrDefault(key, NULL);
        }

        int asInt() {
            return (int) number;
        }

        int[] asInts() {
            return items.stream().mapToInt(Json::asInt).toArray();
        }

        Pos asPos() {
            return this == NULL ? null : new Pos(items.get(0).asInt(), items.get(1).asInt());
        }
    }

    /** Reads the JSON that the arena writes. */
    private static final class JsonReader {
        private final String line;
        private int at;

        JsonReader(String line) {
            this.line = line;
        }

        Json readValue() {
            Json value = new Json();
            if (accept("{")) {
                while (!accept("}")) {
                    String key = readValue().text;
                    accept(":");
                    value.fields.put(key, readValue());
                    accept(",");
                }
            } else if (accept("[")) {
                while (!accept("]")) {
                    value.items.add(readValue());
                    accept(",");
                }
            } else if (accept("\"")) {
                value.text = readString();
            } else if (accept("null")) {
                return Json.NULL;
            } else if (accept("true")) {
                value.number = 1;
            } else if (!accept("false")) {
                value.number = readNumber();
            }
            return value;
        }

        private boolean accept(String token) {
            while (at < line.length() && line.charAt(at) <= ' ') {
                at++;
            }
            boolean isNext = line.startsWith(token, at);
            if (isNext) {
                at += token.length();
            }
            return isNext;
        }

        private String readString() {
            StringBuilder text = new StringBuilder();
            for (char letter = next(); letter != '"'; letter = next()) {
                text.append(letter == '\\' ? readEscape() : letter);
            }
            return text.toString();
        }

        private char readEscape() {
            char letter = next();
            if (letter == 'u') {
                return (char) Integer.parseInt(new String(new char[] {next(), next(), next(), next()}), 16);
            }
            int index = "bfnrt".indexOf(letter);
            return index < 0 ? letter : "\b\f\n\r\t".charAt(index);
        }

        private double readNumber() {
            int start = at;
            while (at < line.length() && "+-.0123456789Ee".indexOf(line.charAt(at)) >= 0) {
                at++;
            }
            if (at == start) {
                throw failure();
            }
            return Double.parseDouble(line.substring(start, at));
        }

        private char next() {
            if (at >= line.length()) {
                throw failure();
            }
            return line.charAt(at++);
        }

        private RuntimeException failure() {
            return new IllegalArgumentException("this is not a message of the arena: " + line);
        }
    }
}
