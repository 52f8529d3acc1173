// Perft's baseline: the standard rules on a 5 by 5 array, sharing no code with the programs.
//
// It plays and takes back every move, except that the last ply's are only counted.

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <iostream>
#include <string_view>

namespace {

constexpr int kSize = 5;
constexpr char kVacant = '.';

struct Point {
  int file;
  int rank;
};

constexpr std::array<Point, 4> kDiagonals{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};
constexpr std::array<Point, 7> kBlackHome{{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {0, 1}, {4, 1}}};

constexpr Point opposite(Point point) { return {point.file, kSize - 1 - point.rank}; }

class Board {
 public:
  Board() {
    for (auto& file : points_) file.fill(kVacant);
    for (const Point point : kBlackHome) {
      at(point) = 'b';
      at(opposite(point)) = 'w';
    }
  }

  std::uint64_t perft(char turn, int depth) {
    if (depth == 0) return 1;
    if (has_won('b') || has_won('w')) return 0;
    const char other = turn == 'b' ? 'w' : 'b';
    std::uint64_t count = 0;
    bool stuck = true;
    for (int file = 0; file < kSize; ++file) {
      for (int rank = 0; rank < kSize; ++rank) {
        const Point from{file, rank};
        if (at(from) != turn) continue;
        for (const Point diagonal : kDiagonals) {
          const Point to{file + diagonal.file, rank + diagonal.rank};
          if (to.file < 0 || to.file >= kSize || to.rank < 0 || to.rank >= kSize || at(to) != kVacant) continue;
          stuck = false;
          if (depth == 1) {
            ++count;
            continue;
          }
          std::swap(at(from), at(to));
          count += perft(other, depth - 1);
          std::swap(at(from), at(to));
        }
      }
    }
    return stuck ? perft(other, depth - 1) : count;
  }

 private:
  char& at(Point point) { return points_[point.file][point.rank]; }

  bool has_won(char side) {
    bool invaded = false;
    for (const Point point : kBlackHome) {
      const char piece = at(side == 'w' ? point : opposite(point));
      if (piece == kVacant) return false;
      invaded = invaded || piece == side;
    }
    return invaded;
  }

  std::array<std::array<char, kSize>, kSize> points_{};
};

}  // namespace

int main(int argc, char** argv) {
  const std::string_view text = argc == 2 ? argv[1] : "";
  int depth = -1;
  if (std::from_chars(text.data(), text.data() + text.size(), depth).ptr != text.data() + text.size() || depth < 0) {
    std::cerr << "usage: kono-bench-plain-perft DEPTH\n";
    return 2;
  }
  std::cout << Board{}.perft('b', depth) << '\n';
}
