// The C++17 kit for Rectangles bots. It speaks the protocol and keeps the board up to date.
//
// Derive from Bot, give orders to `game.robots` in `play`, and return `run<YourBot>(argc, argv)` from `main`. Anything
// you print goes to your log. To debug, save a match and run your bot on the messages that it was sent:
//
//     rectangles play my_bot.cpp mondrian --replay match.json
//     rectangles replay match.json --messages 0 > seat0.jsonl
//     c++ -std=c++17 -g my_bot.cpp -o my_bot && gdb --args ./my_bot seat0.jsonl

#ifndef RECTANGLES_KIT_HPP
#define RECTANGLES_KIT_HPP

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rectangles {

/// A cell. (0, 0) is the top left.
struct Pos {
    int x = 0;
    int y = 0;
};

inline bool operator==(Pos a, Pos b) { return a.x == b.x && a.y == b.y; }
inline bool operator!=(Pos a, Pos b) { return !(a == b); }

/// The number of moves between two cells.
inline int distance(Pos a, Pos b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// A rectangle of cells. All four edges belong to it.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    /// The cells of the border, clockwise from the top left.
    [[nodiscard]] std::vector<Pos> border() const {
        std::vector<Pos> cells;
        for (int x = left; x < right; x++) cells.push_back({x, top});
        for (int y = top; y < bottom; y++) cells.push_back({right, y});
        for (int x = right; x > left; x--) cells.push_back({x, bottom});
        for (int y = bottom; y > top; y--) cells.push_back({left, y});
        return cells;
    }
};

/// One of your robots. It stays where it is unless you give it an order.
struct Robot {
    int index = 0;
    Pos pos;
    /// This round's order: N, E, S, W or a full stop.
    char move = '.';

    /// Orders one step toward a cell.
    void walk_to(Pos cell) {
        const int dx = cell.x - pos.x;
        const int dy = cell.y - pos.y;
        if (cell == pos) {
            move = '.';
        } else if (std::abs(dx) >= std::abs(dy)) {
            move = dx > 0 ? 'E' : 'W';
        } else {
            move = dy > 0 ? 'S' : 'N';
        }
    }
};

struct Rules {
    int width = 0;
    int height = 0;
    int robots = 0;
    /// "rivals" or "any".
    std::string collisions;
    /// Empty if there is no limit.
    std::optional<std::int64_t> vision;
    std::int64_t stall_rounds = 0;
    std::int64_t max_rounds = 0;
    std::int64_t wet = 0;
};

/// Something for the viewer to show. Set any of these.
struct Mark {
    std::optional<Pos> cell;
    std::optional<std::pair<Pos, Pos>> line;
    std::optional<Rect> rect;
    std::string label;
    /// The index of the robot that it belongs to.
    std::optional<int> robot;
};

namespace detail {

/// A JSON value. `true` and `false` are the numbers 1 and 0.
struct Json {
    bool is_null = false;
    double number = 0;
    std::string text;
    /// An array's items, or an object's values in the order of `keys`.
    std::vector<Json> items;
    std::vector<std::string> keys;

    /// Null for a key that is absent.
    const Json& operator[](const std::string& key) const {
        static const Json absent{true, 0, {}, {}, {}};
        const auto found = std::find(keys.begin(), keys.end(), key);
        return found == keys.end() ? absent : *(items.begin() + (found - keys.begin()));
    }

    [[nodiscard]] int as_int() const { return static_cast<int>(number); }
    [[nodiscard]] std::int64_t as_int64() const { return static_cast<std::int64_t>(number); }
    [[nodiscard]] Pos as_pos() const { return {items.at(0).as_int(), items.at(1).as_int()}; }

    [[nodiscard]] std::vector<int> as_ints() const {
        std::vector<int> numbers;
        numbers.reserve(items.size());
        for (const Json& item : items) numbers.push_back(item.as_int());
        return numbers;
    }
};

/// Reads the JSON that the arena writes.
class JsonReader {
public:
    explicit JsonReader(std::string line) : line_(std::move(line)) {}

    Json read_value() {
        Json value;
        if (accept("{")) {
            while (!accept("}")) {
                value.keys.push_back(read_value().text);
                accept(":");
                value.items.push_back(read_value());
                accept(",");
            }
        } else if (accept("[")) {
            while (!accept("]")) {
                value.items.push_back(read_value());
                accept(",");
            }
        } else if (accept("\"")) {
            value.text = read_string();
        } else if (accept("null")) {
            value.is_null = true;
        } else if (accept("true")) {
            value.number = 1;
        } else if (!accept("false")) {
            value.number = read_number();
        }
        return value;
    }

private:
    bool accept(const std::string& token) {
        at_ = std::min(line_.find_first_not_of(" \t\r", at_), line_.size());
        const bool is_next = line_.compare(at_, token.size(), token) == 0;
        if (is_next) at_ += token.size();
        return is_next;
    }

    std::string read_string() {
        std::string text;
        for (char letter = next(); letter != '"'; letter = next()) {
            text += letter == '\\' ? read_escape() : letter;
        }
        return text;
    }

    /// The arena uses `\u` only for control characters.
    char read_escape() {
        const char letter = next();
        if (letter == 'u') return static_cast<char>(std::stoi(std::string{next(), next(), next(), next()}, nullptr, 16));
        const std::size_t index = std::string("bfnrt").find(letter);
        return index == std::string::npos ? letter : "\b\f\n\r\t"[index];
    }

    double read_number() {
        const char* start = line_.c_str() + at_;
        char* end = nullptr;
        const double number = std::strtod(start, &end);
        if (end == start) fail();
        at_ += static_cast<std::size_t>(end - start);
        return number;
    }

    char next() {
        if (at_ >= line_.size()) fail();
        return line_[at_++];
    }

    [[noreturn]] void fail() const { throw std::runtime_error("this is not a message of the arena: " + line_); }

    std::string line_;
    std::size_t at_ = 0;
};

inline std::string to_json(Pos pos) { return "[" + std::to_string(pos.x) + "," + std::to_string(pos.y) + "]"; }
inline std::string to_json(Pos a, Pos b) { return "[" + to_json(a) + "," + to_json(b) + "]"; }

inline std::string to_json(const std::string& text) {
    std::string json = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return json + "\"";
}

inline void add_item(std::string& list, const std::string& item) { list += list.empty() ? item : "," + item; }

/// Keeps standard output for the replies. Whatever is printed from here on goes to the log.
inline std::FILE* take_stdout() noexcept {
    std::FILE* replies = fdopen(dup(1), "w");
    dup2(2, 1);
    static_cast<void>(std::setvbuf(stdout, nullptr, _IONBF, 0));
    return replies;
}

inline std::FILE* const replies = take_stdout();

class Session;

}  // namespace detail

/// The game as your bot sees it.
class Game {
public:
    Rules rules;
    int width = 0;
    int height = 0;
    int seat = 0;
    /// The parameters from your manifest, if you have one. A switch is 1 or 0.
    std::map<std::string, double> params;
    /// The milliseconds for all your replies in `play` together. Infinite if there is no limit.
    double total_ms = std::numeric_limits<double>::infinity();
    /// What was left of that when this round began. You forfeit the match if it runs out.
    double left_ms = total_ms;
    /// The round to be played.
    int round = 0;
    std::vector<int> scores;
    /// board[y][x] is '.' if blank, 'a' if painted by seat 0, 'A' if claimed by seat 0, and so on.
    std::vector<std::string> board;
    std::vector<Robot> robots;
    /// Every robot's cell by seat. It is empty while the robot is out of sight.
    std::vector<std::vector<std::optional<Pos>>> teams;

    /// A parameter from your manifest, or `fallback` if there is none of that name.
    template <class Number>
    [[nodiscard]] Number param(const std::string& name, Number fallback) const {
        const auto found = params.find(name);
        return found == params.end() ? fallback : static_cast<Number>(found->second);
    }

    /// A whole number from `min` to `max`. Use only this for random numbers, and every match can be repeated.
    int random(int min, int max) {
        state_ = state_ * 1664525U + 1013904223U;
        const auto count = static_cast<std::uint64_t>(std::int64_t{max} - min + 1);
        return static_cast<int>(min + static_cast<std::int64_t>(state_ * count >> 32U));
    }

    Pos random_cell() { return {random(0, width - 1), random(0, height - 1)}; }

    /// The cells of the enemy robots in sight.
    [[nodiscard]] std::vector<Pos> enemies() const {
        std::vector<Pos> cells;
        for (std::size_t other = 0; other < teams.size(); other++) {
            for (const std::optional<Pos>& pos : teams[other]) {
                if (pos && static_cast<int>(other) != seat) cells.push_back(*pos);
            }
        }
        return cells;
    }

    /// Whether a cell is on the board and not claimed.
    [[nodiscard]] bool is_free(Pos cell) const {
        const bool is_on_board = 0 <= cell.x && cell.x < width && 0 <= cell.y && cell.y < height;
        return is_on_board && (letter_at(cell) == '.' || letter_at(cell) >= 'a');
    }

    /// Whether a cell has your paint.
    [[nodiscard]] bool is_mine(Pos cell) const { return is_free(cell) && letter_at(cell) == 'a' + seat; }

    /// For how many rounds, this one included, the paint on a cell cannot be painted over or blanked.
    [[nodiscard]] std::int64_t wet_rounds(Pos cell) const {
        const auto found = dry_from_.find({cell.x, cell.y});
        return found == dry_from_.end() ? 0 : std::max<std::int64_t>(0, found->second - round);
    }

    /// The points for closing a rectangle now, or 0 if it cannot be closed.
    [[nodiscard]] int gain(Rect rect) const {
        for (const Pos cell : rect.border()) {
            if (!is_free(cell)) return 0;
        }
        int cells = 0;
        for (int y = rect.top + 1; y < rect.bottom; y++) {
            for (int x = rect.left + 1; x < rect.right; x++) cells += is_free({x, y}) ? 1 : 0;
        }
        return cells;
    }

    /// Orders the next step in drawing a rectangle: toward the nearest gap in your paint on its border.
    void trace(Robot& robot, Rect rect) {
        std::optional<Pos> nearest;
        for (const Pos cell : rect.border()) {
            const bool is_gap = cell != robot.pos && !is_mine(cell);
            if (is_gap && (!nearest || distance(robot.pos, cell) < distance(robot.pos, *nearest))) nearest = cell;
        }
        robot.walk_to(nearest.value_or(robot.pos));

        Mark plan;
        plan.rect = rect;
        plan.robot = robot.index;
        mark(plan);
    }

    /// Shows something in the viewer for this round.
    void mark(const Mark& shown) {
        using detail::add_item;
        using detail::to_json;
        if (!wants_marks_) return;

        std::string fields;
        if (shown.cell) add_item(fields, "\"cell\":" + to_json(*shown.cell));
        if (shown.line) add_item(fields, "\"line\":" + to_json(shown.line->first, shown.line->second));
        if (shown.rect) {
            const Rect rect = *shown.rect;
            add_item(fields, "\"rect\":" + to_json({rect.left, rect.top}, {rect.right, rect.bottom}));
        }
        if (!shown.label.empty()) add_item(fields, "\"label\":" + to_json(shown.label));
        if (shown.robot) add_item(fields, "\"robot\":" + std::to_string(*shown.robot));
        add_item(marks_, "{" + fields + "}");
    }

private:
    friend class detail::Session;

    static std::size_t to_size(int number) { return static_cast<std::size_t>(number); }

    [[nodiscard]] char letter_at(Pos cell) const { return board[to_size(cell.y)][to_size(cell.x)]; }

    void start(const detail::Json& message) {
        const detail::Json& given = message["rules"];
        rules.width = width = given["width"].as_int();
        rules.height = height = given["height"].as_int();
        rules.robots = given["robots"].as_int();
        rules.collisions = given["collisions"].text;
        if (!given["vision"].is_null) rules.vision = given["vision"].as_int64();
        rules.wet = given["wet"].as_int64();
        rules.stall_rounds = given["stall_rounds"].as_int64();
        rules.max_rounds = given["max_rounds"].as_int64();

        seat = message["you"].as_int();
        if (!message["total_ms"].is_null) left_ms = total_ms = message["total_ms"].number;
        wants_marks_ = message["marks"].as_int() == 1;
        for (const std::string& name : message["params"].keys) params[name] = message["params"][name].number;
        const auto seed = static_cast<std::uint64_t>(message["seed"].number);
        state_ = static_cast<std::uint32_t>(seed ^ (seed >> 32U));

        scores.assign(to_size(message["players"].as_int()), 0);
        board.assign(to_size(height), std::string(to_size(width), '.'));
        for (int index = 0; index < rules.robots; index++) robots.push_back({index, random_cell(), '.'});
    }

    void update(const detail::Json& message) {
        round = message["round"].as_int();
        if (!message["left_ms"].is_null) left_ms = message["left_ms"].number;
        scores = message["scores"].as_ints();
        for (const detail::Json& change : message["changes"].items) {
            const Pos cell = change.as_pos();
            board.at(to_size(cell.y)).at(to_size(cell.x)) = change.items.at(2).text.at(0);
            if (rules.wet > 0) dry_from_[{cell.x, cell.y}] = letter_at(cell) >= 'a' ? round + rules.wet : 0;
        }

        teams.clear();
        for (const detail::Json& team : message["robots"].items) {
            auto& cells = teams.emplace_back();
            for (const detail::Json& pos : team.items) {
                cells.push_back(pos.is_null ? std::nullopt : std::optional(pos.as_pos()));
            }
        }
        for (Robot& robot : robots) {
            robot.pos = teams.at(to_size(seat)).at(to_size(robot.index)).value_or(robot.pos);
            robot.move = '.';
        }
    }

    void reply(std::string fields) {
        if (!marks_.empty()) detail::add_item(fields, "\"marks\":[" + marks_ + "]");
        marks_.clear();
        if (std::fprintf(detail::replies, "{%s}\n", fields.c_str()) < 0 || std::fflush(detail::replies) != 0) {
            throw std::runtime_error("the reply cannot be written");
        }
    }

    std::uint32_t state_ = 0;
    bool wants_marks_ = false;
    std::string marks_;
    /// The first round in which a cell's paint can change.
    std::map<std::pair<int, int>, std::int64_t> dry_from_;
};

/// A new one is made for every match.
class Bot {
public:
    virtual ~Bot() = default;

    /// Round 0: set each robot's `pos`. They start on random cells if you do not.
    virtual void place(Game& /*game*/) {}

    /// Every later round: give the robots their orders.
    virtual void play(Game& game) = 0;

    /// The match is over.
    virtual void end(Game& /*game*/, const std::vector<int>& /*ranks*/) {}
};

namespace detail {

class Session {
public:
    explicit Session(std::function<std::unique_ptr<Bot>()> new_bot) : new_bot_(std::move(new_bot)) {}

    void play(std::istream& input) {
        for (std::string line; std::getline(input, line);) {
            // PowerShell's > writes UTF-16, which for these messages adds only NULs and a byte-order mark.
            line.erase(std::remove(line.begin(), line.end(), '\0'), line.end());
            const std::size_t start = line.find('{');
            if (start != std::string::npos) answer(JsonReader(line.substr(start)).read_value());
        }
    }

private:
    void answer(const Json& message) {
        const std::string& type = message["type"].text;
        std::string orders;
        if (type == "start") {
            game_ = Game();
            game_.start(message);
            bot_ = new_bot_();
            bot_->place(game_);
            for (const Robot& robot : game_.robots) add_item(orders, to_json(robot.pos));
            game_.reply("\"place\":[" + orders + "]");
        } else if (type == "round" && bot_) {
            game_.update(message);
            bot_->play(game_);
            for (const Robot& robot : game_.robots) orders += robot.move;
            game_.reply("\"moves\":" + to_json(orders));
        } else if (type == "end" && bot_) {
            game_.scores = message["scores"].as_ints();
            bot_->end(game_, message["ranks"].as_ints());
        }
    }

    std::function<std::unique_ptr<Bot>()> new_bot_;
    Game game_;
    std::unique_ptr<Bot> bot_;
};

inline bool is_message_file(const std::string& path) {
    std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension == ".jsonl";
}

}  // namespace detail

/// Plays on standard input, or on the file of messages that the command line names. Returns the exit code.
template <class YourBot>
int run(int argc = 0, const char* const* argv = nullptr) {
    detail::Session session([] { return std::make_unique<YourBot>(); });
    if (argc < 2 || !detail::is_message_file(argv[argc - 1])) {
        session.play(std::cin);
        return EXIT_SUCCESS;
    }

    std::ifstream file(argv[argc - 1], std::ios::binary);
    if (!file) {
        std::perror(argv[argc - 1]);
        return EXIT_FAILURE;
    }
    session.play(file);
    return EXIT_SUCCESS;
}

}  // namespace rectangles

#endif
